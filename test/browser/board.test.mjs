// The board: creating, dragging, filtering, jumping and sessions.
import assert from "node:assert/strict";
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
	titles,
} from "./harness.mjs";

const test = browserTests();
const task = (title, more) => ({
	id: `tf-${title.toLowerCase()}1`,
	title,
	status: "todo",
	...more,
});

test("a newcomer sees four columns and how to connect, and adds a task by keyboard", async (kanban, open) => {
	const page = await open();
	assert.deepEqual(await page.locator(".column h2").allTextContents(), [
		"To Do",
		"In Progress",
		"Blocked",
		"Done",
	]);
	await button(page, "kanban setup").waitFor();
	await page.keyboard.press("n");
	await page.keyboard.type("Name it 1/2?");
	await page.keyboard.press("Enter");
	await eventually(() => titles(page, "To Do"), ["Name it 1/2?"]);
	await column(page, "To Do").getByText("by hand").waitFor();
	assert.equal(kanban.run("list").tasks.length, 1);
});

test("the mouse drags within and between columns, and says when the priority changes", async (kanban, open) => {
	kanban.write("shop", {
		tasks: [
			task("A", { priority: "high" }),
			task("B"),
			task("C"),
			task("D", { status: "in-progress", priority: "low" }),
		],
	});
	const page = await open();
	await drag(page, link(page, "C"), link(page, "B"), 0);
	await eventually(
		() =>
			kanban.run("list", "--status", "todo").tasks.map(({ title }) => title),
		["A", "C", "B"],
	);
	await drag(page, link(page, "B"), link(page, "A"), -0.5);
	await page.getByText("The priority of tf-b1 is now high").waitFor();
	await eventually(() => titles(page, "To Do"), ["B", "A", "C"]);
	await drag(page, link(page, "A"), column(page, "In Progress"), 0.8);
	await eventually(() => kanban.run("show", "tf-a1").status, "in-progress");
	assert.equal(
		kanban.run("show", "tf-a1").priority,
		"high",
		"open space asks for no place",
	);
	assert.equal(
		await page.getByRole("dialog").count(),
		0,
		"a drag is not a click",
	);
});

test("a drop under a filter names its visible neighbour", async (kanban, open) => {
	const tags = ["ui"];
	kanban.write("shop", {
		tasks: [
			task("A"),
			task("B", { tags }),
			task("C"),
			task("D", { tags, assignee: "codex", notes: ["a zebra"] }),
		],
	});
	const page = await open();
	await page.keyboard.press("/");
	for (const text of ["zebra", "#ui", "@codex", "tag:ui"]) {
		await field(page, "Filter tasks").fill(text);
		await eventually(
			() => titles(page, "To Do"),
			text.includes("ui") ? ["B", "D"] : ["D"],
		);
	}
	await drag(page, link(page, "D"), link(page, "B"), -0.5);
	await eventually(
		() => kanban.run("list").tasks.map(({ title }) => title),
		["A", "D", "B", "C"],
	);
	await page.keyboard.press("Escape");
	await eventually(() => titles(page, "To Do"), ["A", "D", "B", "C"]);
	await page.keyboard.press("3");
	assert.deepEqual(await page.locator(".column h2").allTextContents(), [
		"Blocked",
	]);
	await page.keyboard.press("?");
	await page.getByRole("dialog", { name: "Keyboard shortcuts" }).waitFor();
});

test("the keyboard moves a card, which keeps the focus", async (kanban, open) => {
	kanban.write("shop", { tasks: [task("A"), task("B"), task("C")] });
	const page = await open();
	const press = async (...keys) => {
		for (const key of keys) await page.keyboard.press(key);
	};
	await link(page, "A").focus();
	await press("Space", "ArrowRight", "Escape", "Space", "ArrowDown", "Space");
	await eventually(
		() => kanban.run("list").tasks.map(({ title }) => title),
		["B", "A", "C"],
	);
	await press("Space", "ArrowRight", "Space");
	await eventually(() => kanban.run("show", "tf-a1").status, "in-progress");
	await press("Enter");
	await page.getByRole("dialog", { name: "A" }).waitFor();
	await press("Escape");
	assert.equal(await page.locator(":focus").textContent(), "A");
});

test("a finger that rests on a card drags it", async (kanban, open) => {
	kanban.write("shop", { tasks: [task("A"), task("B")] });
	const page = await open(phone);
	const device = await page.context().newCDPSession(page);
	const touch = (type, ...touchPoints) =>
		device.send("Input.dispatchTouchEvent", { type, touchPoints });
	const [from, to] = [
		await link(page, "A").boundingBox(),
		await link(page, "B").boundingBox(),
	];
	await touch("touchStart", { x: 150, y: from.y + 5 });
	await page.locator(".ghost").waitFor();
	for (const y of [from.y + 40, to.y + 40])
		await touch("touchMove", { x: 150, y });
	await touch("touchEnd");
	await eventually(
		() => kanban.run("list").tasks.map(({ title }) => title),
		["B", "A"],
	);
});

test("long columns load more, and Done starts with the newest 50", async (kanban, open) => {
	const many = (status) =>
		Array.from({ length: 70 }, (_, i) =>
			task(`${status}${i}`, {
				status,
				updatedAt: new Date(2020, 0, i + 1).toISOString(),
			}),
		);
	kanban.write("shop", { tasks: [...many("todo"), ...many("done")] });
	const page = await open();
	await link(page, "done20").waitFor();
	const done = await titles(page, "Done");
	assert.deepEqual([done.length, done[0], done[49]], [50, "done69", "done20"]);
	await button(column(page, "Done"), "Show more").click();
	await link(page, "done0").waitFor();
	await link(page, "todo49").scrollIntoViewIfNeeded();
	await link(page, "todo69").waitFor();
});

test("a column keeps its place while cards above it come and go", async (kanban, open) => {
	kanban.write("shop", {
		tasks: Array.from({ length: 40 }, (_, i) => task(`T${i}x`)),
	});
	const page = await open();
	await link(page, "T20x").scrollIntoViewIfNeeded();
	const place = async () => (await link(page, "T20x").boundingBox()).y;
	const before = await place();
	for (const [id, last] of [
		["tf-t1x1", "T1x"],
		["tf-t2x1", "T2x"],
	]) {
		kanban.run("move", id, "--after", "tf-t39x1");
		await eventually(
			async () => (await titles(page, "To Do")).slice(-2).includes(last),
			true,
		);
		assert.ok(Math.abs((await place()) - before) < 2);
	}
});

test("Ctrl-K finds a task by its notes in any session, and all projects shows both", async (kanban, open) => {
	kanban.write("shop", { tasks: [task("A")] });
	kanban.write("blog", {
		tasks: [task("Feeds", { notes: ["The parser drops enclosures"] })],
	});
	const page = await open();
	await page.keyboard.press("Control+k");
	await enter(page.getByRole("combobox", { name: "Search" }), "enclosure");
	await page.getByRole("dialog", { name: "Feeds" }).waitFor();
	assert.match(page.url(), /#session=blog&task=tf-feeds1$/);
	await page.getByRole("link", { name: "All boards" }).click();
	await eventually(() => titles(page, "To Do"), ["Feeds", "A"]);
	await drag(page, link(page, "A"), column(page, "Done"));
	await eventually(() => kanban.run("show", "tf-a1").status, "done");
});

test("sessions are made, renamed, switched to, removed and restored, and browsing switches nothing", async (kanban, open) => {
	kanban.add("A");
	const page = await open();
	const active = () =>
		kanban.run("sessions").sessions.find((session) => session.active)?.name;
	const choose = async (name) => {
		await button(page, "Board actions").click();
		await page.getByRole("button", { name }).click();
	};
	await button(page, "New board").click();
	await enter(field(page, "Name"), "日本 notes");
	await page.getByRole("heading", { name: "日本 notes" }).waitFor();
	assert.equal(active(), undefined);
	await choose("Rename");
	await enter(field(page, "Name"), "ideas");
	await page.getByRole("heading", { name: "ideas" }).waitFor();
	await choose("Switch to it");
	await eventually(active, "ideas");
	await choose("Remove");
	await button(page, "Remove").click();
	await page.getByRole("heading", { name: "shop" }).waitFor();
	await button(page, "Undo").click();
	await page.getByRole("heading", { name: "ideas" }).waitFor();
});
