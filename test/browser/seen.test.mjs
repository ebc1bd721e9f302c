// An action applies to what the person saw, or says what changed.
import assert from "node:assert/strict";
import {
	browserTests,
	button,
	column,
	drag,
	enter,
	eventually,
	field,
	holdBack,
	isWrite,
	link,
	settled,
	titles,
	visit,
} from "./harness.mjs";

const test = browserTests();
const heading = (page, name) =>
	page.getByRole("heading", { name, exact: true });

test("ending a live claim on purpose says so, with Undo", async (kanban, open) => {
	const id = kanban.add("Task");
	kanban.run("next", id, "--as=codex");
	const page = await open();
	await drag(page, link(page, "Task"), column(page, "To Do"));
	await page.getByText(`Ended codex's claim on ${id}`).waitFor();
	await button(page, "Undo").click();
	await eventually(() => kanban.run("show", id).claim?.by, "codex");
});

test("a round that replaces the one on screen must be acknowledged", async (kanban, open) => {
	const id = kanban.add("Task");
	kanban.run("submit", id, "First round", "--as=codex");
	const page = await open();
	await visit(page, "view=inbox");
	await field(page, "Feedback").fill("Good");
	kanban.run("submit", id, "Second round", "--as=codex");
	await page.getByText("submitted again").waitFor();
	assert.equal(await button(page, "Accept").count(), 0);
	await button(page, "I have read the new round").click();
	await button(page, "Accept").click();
	await eventually(
		() => kanban.run("show", id).handoffs.at(-1).feedback,
		"Good",
	);
});

test("a session that is renamed, and renamed back, is followed", async (kanban, open) => {
	kanban.add("Task");
	const page = await open();
	for (const [from, to] of [
		["shop", "store"],
		["store", "shop"],
	]) {
		kanban.run("sessions", "rename", from, to);
		await heading(page, to).waitFor();
		await link(page, "Task").waitFor();
	}
});

test("Back closes a dialog, and one sprint's draft is not another's", async (kanban, open) => {
	kanban.write("shop", { tasks: [], sprints: [{ name: "A" }, { name: "B" }] });
	kanban.write("blog", { tasks: [] });
	const page = await open();
	await page.getByRole("link", { name: "blog" }).click();
	await button(page, "Board actions").click();
	await button(page, "Rename board").click();
	await field(page, "Name").fill("news");
	await page.goBack();
	await heading(page, "shop").waitFor();
	assert.equal(await page.getByRole("dialog").count(), 0);

	await visit(page, "view=plan");
	await button(page, "Edit A").click();
	await field(page, "Goal").fill("Only for A");
	await button(page, "Cancel").click();
	await button(page, "Edit B").click();
	assert.equal(await field(page, "Goal").inputValue(), "");
	await button(page, "Cancel").click();
	await button(page, "Edit A").click();
	assert.equal(await field(page, "Goal").inputValue(), "Only for A");
});

test("a date is saved once, when it has been typed whole", async (kanban, open) => {
	const id = kanban.add("Task", "--due", "2030-03-04");
	const page = await open({ locale: "en-US" });
	await visit(page, `task=${id}`);
	await field(page, "Due").focus();
	await page.keyboard.type("1125");
	await page.keyboard.press("Enter");
	await eventually(() => kanban.run("show", id).due, "2030-11-25");
	assert.equal(kanban.run("log", id).entries.length, 2);
	await page.keyboard.type("20");
	await field(page, "Tags").focus();
	await page.getByText("Due was not saved").waitFor();
	assert.equal(kanban.run("show", id).due, "2030-11-25");
});

test("quick changes of one field follow each other", async (kanban, open) => {
	const id = kanban.add(
		"Task",
		...["A", "B", "C"].flatMap((text) => ["--criterion", text]),
	);
	const page = await open();
	await visit(page, `task=${id}`);
	const release = await holdBack(page, isWrite);
	for (const priority of ["high", "low"])
		await page
			.getByRole("combobox", { name: "Priority" })
			.selectOption(priority);
	for (const points of ["3", "5"]) await enter(field(page, "Points"), points);
	await button(page, "Remove criterion 1").click();
	await button(page, "Remove criterion 2").click();
	await field(page, "C").click();
	release();
	const saved = () => {
		const { priority, points, criteria } = kanban.run("show", id);
		return [priority, points, criteria.map(({ text, done }) => [text, done])];
	};
	await eventually(saved, ["low", 5, [["C", true]]]);
	await settled(page);
	assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
});

test("a name that is used again means the board that has it now", async (kanban, open) => {
	kanban.add("Old task");
	const page = await open();
	await button(page, "New task").click();
	await field(page, "Title").fill("For the old board");
	kanban.run("sessions", "rename", "shop", "legacy");
	kanban.run("sessions", "add", "shop");
	await page.keyboard.press("Enter");
	await heading(page, "legacy").waitFor();
	await link(page, "For the old board").waitFor();
	await page.getByRole("link", { name: /^shop/ }).click();
	await button(page, "New task").click();
	await enter(field(page, "Title"), "For the new board");
	await eventually(() => titles(page, "To Do"), ["For the new board"]);
	assert.equal(kanban.run("list", "--session", "shop").tasks.length, 1);
	await page.goBack();
	await link(page, "Old task").waitFor();
});

test("a drop leaves alone a task that an agent took or finished during the drag", async (kanban, open) => {
	const page = await open();
	for (const [title, step, status] of [
		["Claimed", "next", "in-progress"],
		["Finished", "done", "done"],
	]) {
		const id = kanban.add(title);
		await link(page, title).hover();
		await page.mouse.down();
		await column(page, "Blocked").hover();
		await page.locator(".ghost").waitFor();
		kanban.run(step, id, "--as=codex");
		await eventually(() => titles(page, "To Do"), []);
		await page.mouse.up();
		await page
			.getByRole("alert")
			.filter({ hasText: id })
			.getByText("meanwhile")
			.waitFor();
		assert.equal(kanban.run("show", id).status, status);
	}
});

test("Accept does not take a round that the page has not shown", async (kanban, open) => {
	const id = kanban.add("Task");
	kanban.run("submit", id, "First round", "--as=codex");
	const page = await open();
	await visit(page, "view=inbox");
	const release = await holdBack(page, isWrite);
	await button(page, "Accept").click();
	kanban.run("submit", id, "Second round", "--as=codex");
	release();
	await page.getByText("was submitted again meanwhile").waitFor();
	assert.equal(kanban.run("show", id).status, "review");
});

test("a new section, and a brief that was empty, overwrite nothing", async (kanban, open) => {
	kanban.run("brief", "--for", "tag:api", "Keep it stable");
	const page = await open();
	await visit(page, "view=brief");
	await button(page, "Edit brief").click();
	await page.keyboard.type("Mine");
	kanban.run("brief", "Theirs");
	await button(page, "Save").click();
	await page.getByText("The brief has text already").waitFor();
	await button(page, "Add a section").click();
	await field(page, "Text").fill("Break it");
	await enter(field(page, "Applies to"), "tag:api");
	await page.getByText("The brief for tag:api has text already").waitFor();
	const { brief, sections } = kanban.run("brief");
	assert.deepEqual([brief, sections[0].text], ["Theirs", "Keep it stable"]);
});

test("a sprint's form says what was changed under it before it replaces that", async (kanban, open) => {
	kanban.run("sprint", "add", "One");
	const goal = () => kanban.run("plan").sprints[0].goal;
	const page = await open();
	await visit(page, "view=plan");
	await button(page, "Edit One").click();
	kanban.run("sprint", "update", "One", "--goal", "Theirs");
	await page.getByRole("dialog").getByText("Theirs", { exact: true }).waitFor();
	await enter(field(page, "Goal"), "Mine");
	await page.getByText("Choose between your value and theirs").waitFor();
	assert.equal(goal(), "Theirs");
	await button(page, "Keep mine").click();
	await button(page, "Save").click();
	await eventually(goal, "Mine");
});

test("deleting a task says so if an agent had just taken it", async (kanban, open) => {
	const id = kanban.add("Task");
	const page = await open();
	await visit(page, `task=${id}`);
	await field(page, "Write a note").waitFor();
	const release = await holdBack(page, (request) => request.method() === "GET");
	kanban.run("next", id, "--as=codex");
	await button(page, "Remove task").click();
	release();
	await page.getByText(`codex had just taken ${id}`).waitFor();
});
