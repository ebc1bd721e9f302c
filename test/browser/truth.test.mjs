// The page tells the truth about what was and was not done.
import assert from "node:assert/strict";
import { join } from "node:path";
import {
	browserTests,
	button,
	column,
	drag,
	enter,
	eventually,
	field,
	link,
	phone,
	settled,
	titles,
	visit,
} from "./harness.mjs";

const test = browserTests();

/** Lets a change reach the server and loses its reply: by default, also when the page asks again by itself. */
const loseReply = (page, pattern, times = 2) =>
	page.route(pattern, (route) => route.fetch().then(() => route.abort()), {
		times,
	});

test("trying again after a lost reply makes no second note or task, even after a reload", async (kanban, open) => {
	const id = kanban.add("Task");
	const page = await open();
	await visit(page, `task=${id}`);
	await loseReply(page, "**/notes");
	await field(page, "Write a note").fill("Once");
	await button(page, "Add note").click();
	await page.getByText("kanban is not answering").waitFor();
	await page.reload();
	await button(page, "Add note").click();
	await eventually(() => field(page, "Write a note").inputValue(), "");
	assert.equal(kanban.run("show", id).notes.length, 1);

	await button(page, "Close").click();
	await loseReply(page, "**/tasks");
	await button(page, "New task").click();
	await enter(field(page, "Title"), "Second");
	await page.getByText("kanban is not answering").waitFor();
	await button(page, "Create task").click();
	await page.getByText("Created").waitFor();
	assert.deepEqual(await titles(page, "To Do"), ["Task", "Second"]);
});

test("with the server down, Ctrl-K, the filter and the panel say so", async (kanban, open) => {
	kanban.add("Task");
	const page = await open();
	await link(page, "Task").click();
	await page.getByText("Created by").waitFor();
	await kanban.stop();
	await page.getByRole("dialog").getByText("Offline").waitFor();
	await page.keyboard.press("Escape");
	await field(page, "Filter tasks").fill("zebra");
	await page.getByRole("alert").getByText("not answering").waitFor();
	assert.equal(await link(page, "Task").count(), 0);
	await page.keyboard.press("Control+k");
	await page.keyboard.type("zebra");
	await page.getByText("Tasks cannot be searched").waitFor();
	assert.equal(await page.getByText("Nothing found").count(), 0);
});

test("what cannot be done is not undone in silence", async (kanban, open) => {
	const id = kanban.add("Mine", "--points", "3");
	kanban.write("blog", { tasks: [{ title: "Theirs" }] });
	const page = await open();
	await visit(page, "all=1");
	await eventually(() => titles(page, "To Do"), ["Theirs", "Mine"]);
	await drag(page, link(page, "Mine"), link(page, "Theirs"), -0.5);
	await page.getByText("Each project keeps its own order").waitFor();
	await link(page, "Mine").click();
	await enter(field(page, "Title"), " ");
	await page.getByText("A task needs a title").waitFor();
	assert.equal(await field(page, "Title").inputValue(), "Mine");
	await enter(field(page, "Points"), "0");
	await page.getByText("0 points is the same as no estimate").waitFor();
	await eventually(() => kanban.run("show", id).points, undefined);
});

test("signing out signs every tab out", async (_, open) => {
	const page = await open();
	const other = await page.context().newPage();
	await other.goto(page.url());
	await column(other, "To Do").waitFor();
	await button(page, "Sign out").click();
	for (const tab of [page, other])
		await tab.getByText("Sign in to kanban").waitFor();
});

test("every column can be reached at 1280 px", async (kanban, open) => {
	const statuses = [
		"backlog",
		"todo",
		"in-progress",
		"blocked",
		"review",
		"done",
	];
	kanban.write("shop", {
		tasks: statuses.map((status) => ({ title: status, status })),
	});
	const page = await open({ viewport: { width: 1280, height: 720 } });
	await button(page, "Done 1").click();
	const { x, width } = await column(page, "Done").boundingBox();
	assert.ok(x + width <= 1280);
	await page.setViewportSize({ width: 1920, height: 1080 });
	await button(page, "Done 1").waitFor({ state: "hidden" });
});

test("a phone shows the view's whole name, and Esc closes its drawer", async (kanban, open) => {
	kanban.write("a-rather-long-project-name", { tasks: [] });
	const page = await open(phone);
	await page.goto(
		`${kanban.origin}/#session=a-rather-long-project-name&view=settings`,
	);
	const name = page.locator("header").getByText("Settings");
	assert.ok(
		await name.evaluate((text) => text.scrollWidth <= text.clientWidth),
	);
	await button(page, "Menu").click();
	await link(page, "Plan").waitFor();
	await page.keyboard.press("Escape");
	await link(page, "Plan").waitFor({ state: "hidden" });
});

test("the agents' key signs no browser in", async (kanban, open) => {
	const page = await open();
	const key = kanban.text("key");
	await page.evaluate((key) => localStorage.setItem("kanban.key", key), key);
	await page.reload();
	await page.getByText("That is the agents' key").waitFor();
	await page.reload();
	await enter(page.getByLabel("paste the key"), key);
	await page.getByText("That is the agents' key").waitFor();
});

test("a mistyped remote replaces nothing, a lost setting is told, and the remote can be removed", async (kanban, open) => {
	const remote = join(kanban.dir, "remote.git");
	const elsewhere = ["--home", join(kanban.dir, "elsewhere")];
	kanban.git("init", "--bare", remote);
	kanban.run("config", "set", "autoSync", "false");
	for (const home of [[], elsewhere])
		kanban.run("sync", "--remote", remote, ...home);
	kanban.run("config", "set", "director", "There", ...elsewhere);
	kanban.run("sync", ...elsewhere);
	kanban.run("config", "set", "director", "Here");
	const page = await open();
	await page.getByRole("button", { name: "Synced" }).click();
	await page.getByText("two values for director").waitFor();
	await visit(page, "view=settings");
	await button(page, "Set remote").click();
	await enter(field(page, "Remote URL"), `${remote}x`);
	await page.getByText(`The remote is still ${remote}.`).waitFor();
	await button(page, "Cancel").click();
	await button(page, "Remove remote").click();
	await button(page, "Set up sync").waitFor();
});

test("the board shows its limit, a sprint what it left undone, and Settings no JSON", async (kanban, open) => {
	kanban.run("config", "set", "wipLimit", "2");
	kanban.run("sprint", "add", "One");
	kanban.add("Done", "--sprint=One", "--points=3", "--status=done");
	kanban.add("Left", "--sprint=One", "--points=5", "--status=in-progress");
	kanban.run("sprint", "complete", "One");
	const page = await open();
	await column(page, "In Progress").getByText("1 of 2").waitFor();
	await visit(page, "view=plan");
	assert.equal(
		await field(page, "Progress of One").evaluate((bar) => bar.position),
		3 / 8,
	);
	await visit(page, "view=settings");
	for (const [label, text] of [
		["Add a column", "-"],
		["Add a column", "Pending"],
		["Allowed points", "many"],
		["Work in progress limit", "some"],
	]) {
		await enter(field(page, label), text);
		const refusal = page.getByRole("alert");
		assert.doesNotMatch(await refusal.textContent(), /[{[]|JSON|^\d/);
		await button(refusal, "Dismiss").click();
	}
});

test("a switch that was never set shows its default", async (_, open) => {
	const page = await open();
	await visit(page, "view=settings");
	const labels = ["Auto sync", "Hook start", "Hook trace", "Require review"];
	const states = await Promise.all(
		labels.map((label) => field(page, label).isChecked()),
	);
	assert.deepEqual(states, [true, true, true, false]);
});

test("a change that arrives takes away the word that kanban is not answering", async (kanban, open) => {
	const id = kanban.add("Task");
	const page = await open();
	await visit(page, `task=${id}`);
	await page.route("**/notes", (route) => route.abort(), { times: 2 });
	await field(page, "Write a note").fill("Hello");
	const complaint = page.getByText("kanban is not answering");
	for (const state of ["visible", "detached"]) {
		await settled(page);
		await field(page, "Write a note").press("Control+Enter");
		await complaint.waitFor({ state, timeout: 10_000 });
	}
});

test("a verdict whose reply is lost is told as given, and an Undo that fails is offered again", async (kanban, open) => {
	const id = kanban.add("Task");
	kanban.run("submit", id, "Built", "--as=codex");
	const page = await open();
	await visit(page, "view=inbox");
	await loseReply(page, "**/accept", 1);
	await button(page, "Accept").click();
	await page.getByText(`Accepted ${id}`).waitFor();
	await page.route("**/undo", (route) => route.abort(), { times: 2 });
	await button(page, "Undo").click();
	await page.getByText("kanban is not answering").waitFor();
	await button(page, "Undo").click();
	await eventually(() => kanban.run("show", id).status, "review");
});

test("History calls a task's epic what the panel calls it", async (kanban, open) => {
	const epic = kanban.add("Checkout", "--type", "epic");
	kanban.run("update", kanban.add("Pay"), "--parent", epic);
	const page = await open();
	await visit(page, "view=activity");
	const told = await page.locator(".event").first().textContent();
	assert.match(told, new RegExp(`epic: none → ${epic}`));
	assert.doesNotMatch(told, /parent/);
});
