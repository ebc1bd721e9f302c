// One gesture does one thing, however the page moves under it.
import assert from "node:assert/strict";
import {
	browserTests,
	button,
	eventually,
	field,
	holdBack,
	isWrite,
	link,
	picture,
	settled,
	titles,
	visit,
} from "./harness.mjs";

const test = browserTests();

/** Clicks twice in one place, the second time once the first has moved the page. */
async function doubleClick(page, control, moved, clickCount = 2) {
	await control.hover();
	await page.mouse.down();
	await page.mouse.up();
	await moved();
	await page.mouse.down({ clickCount });
	await page.mouse.up({ clickCount });
	await settled(page);
}

const two = (fields) =>
	["A", "B"].map((title) => ({
		id: `tf-${title.toLowerCase()}1`,
		title,
		...fields,
	}));
const gone = (locator) => () => locator.waitFor({ state: "detached" });

test("a double click accepts one review and finishes one task", async (kanban, open) => {
	const page = await open();
	await visit(page, "view=inbox");
	for (const [fields, action] of [
		[{ status: "review" }, "Accept"],
		[{ human: true }, "Mark done"],
	]) {
		kanban.write("shop", { tasks: two(fields) });
		await eventually(() => button(page, action).count(), 2);
		await doubleClick(
			page,
			button(page, action).first(),
			gone(link(page, "A")),
		);
		assert.equal(
			kanban.run("list", "--status", "done").tasks.length,
			1,
			action,
		);
	}
});

test("a click is not taken by a control that has only just come under the pointer", async (kanban, open) => {
	kanban.write("shop", { tasks: two({ status: "review" }) });
	const page = await open();
	await visit(page, "view=inbox");
	await page.getByText("no diff to show").first().waitFor();
	await button(page, "Accept").first().hover();
	await page.clock.install();
	await page.clock.pauseAt(Date.now() + 1000);
	kanban.run("accept", "tf-a1");
	await gone(link(page, "A"))();
	await page.mouse.down();
	await page.mouse.up();
	await page.clock.resume();
	await settled(page);
	assert.equal(kanban.run("show", "tf-b1").status, "review");
	await button(page, "Accept").click();
	await eventually(() => kanban.run("show", "tf-b1").status, "done");
});

test("a double click starts a sprint without completing it, and removes one sprint", async (kanban, open) => {
	kanban.write("shop", {
		tasks: [],
		sprints: ["One", "Two", "Three"].map((name) => ({ name })),
	});
	const states = () => kanban.run("plan").sprints.map(({ state }) => state);
	const page = await open();
	await visit(page, "view=plan");
	await doubleClick(page, button(page, "Start").first(), () =>
		button(page, "Complete").waitFor(),
	);
	assert.deepEqual(states(), ["active", "planned", "planned"]);
	await doubleClick(
		page,
		button(page, "Remove Two"),
		gone(button(page, "Remove Two")),
	);
	assert.deepEqual(states(), ["active", "planned"]);
});

test("a double click ticks one criterion, and deletes one criterion or file", async (kanban, open) => {
	const criteria = ["One", "Two", "Three"].flatMap((text) => [
		"--criterion",
		`[director] ${text}`,
	]);
	const id = kanban.add("Task", ...criteria);
	kanban.commit({ "a.txt": "a" });
	kanban.run("attach", id, picture);
	kanban.run("attach", id, "a.txt");
	kanban.run("submit", id, "Built");
	const page = await open();
	await visit(page, "view=inbox");
	const first = field(page, "[director] One");
	await doubleClick(page, first, gone(first));
	await visit(page, `task=${id}`);
	await doubleClick(
		page,
		button(page, "Remove criterion 2"),
		gone(field(page, "[director] Two")),
	);
	await doubleClick(
		page,
		button(page, "Remove icon.png"),
		gone(button(page, "Remove icon.png")),
	);
	const task = kanban.run("show", id);
	assert.deepEqual(
		task.criteria.map(({ done }) => Boolean(done)),
		[true, false],
	);
	assert.equal(task.attachments.length, 1);
});

test("a double click retires one decision, and leaves open the dialog that it opened", async (kanban, open) => {
	for (const text of ["Use cents", "Prefer tabs"])
		kanban.run("decisions", "add", text);
	const page = await open();
	await visit(page, "view=decisions");
	await doubleClick(page, button(page, "Retire").first(), () =>
		eventually(() => button(page, "Retire").count(), 1),
	);
	assert.equal(kanban.run("decisions").decisions.length, 1);
	await doubleClick(page, button(page, "New task"), () =>
		field(page, "Title").waitFor(),
	);
	assert.ok(await field(page, "Title").isVisible());
});

test("pressing again while the line is slow sends nothing more", async (kanban, open) => {
	kanban.write("shop", { tasks: two({ human: true }) });
	const page = await open();
	await visit(page, "view=inbox");
	const release = await holdBack(page, isWrite);
	await button(page, "Mark done").first().click();
	await page.keyboard.press("Enter");
	await page.keyboard.press("Space");
	await eventually(() => page.writes.size, 1);
	release();
	await button(page, "Undo").waitFor();
	await settled(page);
	assert.equal(await page.locator(".toast").count(), 1);
});

test("a card that is held takes no keys from a dialog, and Down does not put it at the top", async (kanban, open) => {
	kanban.write("shop", {
		tasks: [{ title: "Held" }, ...two({ status: "in-progress" })],
	});
	const page = await open();
	await link(page, "Held").focus();
	for (const key of ["Space", "ArrowRight", "n"])
		await page.keyboard.press(key);
	await page.keyboard.type("Two words");
	await page.keyboard.press("Enter");
	await eventually(() => titles(page, "To Do"), ["Held", "Two words"]);
	await link(page, "Held").focus();
	for (const key of ["Space", "ArrowRight", "ArrowDown", "Space"])
		await page.keyboard.press(key);
	await eventually(() => titles(page, "In Progress"), ["A", "B", "Held"]);
});

test("a click on empty space is not taken by a control that has only just appeared there", async (kanban, open) => {
	const id = kanban.add("A", "--human");
	const page = await open();
	await visit(page, "view=inbox");
	const done = button(page, "Mark done");
	const { x, y, width, height } = await done.boundingBox();
	kanban.run("move", id, "done");
	await gone(done)();
	await page.mouse.move(x + width / 2, y + height / 2);
	await page.clock.install();
	await page.clock.pauseAt(Date.now() + 1000);
	kanban.run("move", id, "todo");
	await done.waitFor();
	await page.mouse.down();
	await page.mouse.up();
	await page.clock.resume();
	await settled(page);
	assert.equal(kanban.run("show", id).status, "todo");
	await done.click();
	await eventually(() => kanban.run("show", id).status, "done");
});
