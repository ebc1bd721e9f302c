// Odd names, long text, and things done in an unexpected order.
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
	picture,
	titles,
	visit,
} from "./harness.mjs";

const test = browserTests();

test("any id names its own task, even one that looks like another session's", async (kanban, open) => {
	const ids = ["blog/x", "..", "a b", "#12", "50%", "任务-1"];
	const session = "日本 #1 50% a+b";
	kanban.write("blog", { tasks: [{ id: "x", title: "Elsewhere" }] });
	kanban.write(session, {
		tasks: ids.map((id) => ({ id, title: `Task ${id}` })),
	});
	const page = await open();
	await page.getByRole("link", { name: session }).click();
	for (const id of ids) {
		await link(page, `Task ${id}`).click();
		await page.getByRole("dialog", { name: `Task ${id}` }).waitFor();
	}
	await button(page, "Close").click();
	await drag(page, link(page, "Task blog/x"), column(page, "Done"));
	await eventually(
		() => kanban.run("show", `${session}/blog/x`).status,
		"done",
	);
	assert.equal(kanban.run("show", "blog/x").status, "todo");
	await link(page, "Task blog/x").click();
	await button(page, "Remove task").click();
	await eventually(() => titles(page, "Done"), []);
	await button(page, "Undo").click();
	await eventually(() => titles(page, "Done"), ["Task blog/x"]);
});

test("Undo takes back its own change, whatever came after it", async (kanban, open) => {
	const id = kanban.add("Task", "--status", "review");
	kanban.run("sprint", "add", "First");
	kanban.run("attach", id, picture);
	const page = await open();
	const undoAfterNotes = async (change) => {
		await button(page, change).click();
		await button(page, "Undo").waitFor();
		kanban.run("note", id, "By the director");
		kanban.run("note", id, "By an agent", "--as", "codex");
		await button(page, "Undo").click();
		await button(page, change).waitFor();
	};
	await visit(page, `view=plan&task=${id}`);
	await undoAfterNotes("Remove icon.png");
	await undoAfterNotes("Accept");
	await button(page, "Close").click();
	await undoAfterNotes("Remove First");
	kanban.run("sprint", "start", "First");
	await undoAfterNotes("Complete");
	assert.equal(kanban.run("show", id).notes.length, 8);
});

test("a removed column or check comes back with Undo", async (kanban, open) => {
	const columns = ["qa", "ux"].map((id) => ({ id, label: id.toUpperCase() }));
	kanban.run("config", "set", "columns", JSON.stringify(columns));
	kanban.run("config", "set", "checks", '[{"run": "make"}]');
	const page = await open();
	await visit(page, "view=settings");
	const removals = ["Remove QA", "Remove UX", "Remove make"];
	for (const removal of removals) await button(page, removal).click();
	await eventually(() => button(page, "Undo").count(), removals.length);
	for (const removal of removals) {
		await button(page, "Undo").first().click();
		await button(page, removal).waitFor();
	}
});

test("the filter finishes a tag or name, and stays behind with its session", async (kanban, open) => {
	kanban.write("shop", {
		tasks: [
			{ title: "A", tags: ["payments"] },
			{ title: "B", assignee: "codex-kmr4" },
			{ title: "C" },
		],
	});
	kanban.write("blog", { tasks: [{ title: "D" }] });
	const page = await open();
	await field(page, "Filter tasks").fill("#pay");
	await eventually(() => titles(page, "To Do"), ["A"]);
	await field(page, "Filter tasks").fill("@codex");
	await eventually(() => titles(page, "To Do"), ["B"]);
	await page.getByRole("link", { name: "blog" }).click();
	await eventually(() => titles(page, "To Do"), ["D"]);
});

test("a new task goes to the column that it was added to, and takes a dependency by title", async (kanban, open) => {
	const first = kanban.add("First");
	const page = await open();
	await page.keyboard.press("ArrowDown");
	assert.equal(await page.locator(":focus").textContent(), "First");
	await page.keyboard.press("n");
	await field(page, "Title").fill("Second");
	await field(page, "Status").selectOption("done");
	await button(page, "Cancel").click();
	await button(page, "Add to To Do").click();
	await button(page, "Create task").click();
	await eventually(() => titles(page, "To Do"), ["First", "Second"]);
	await link(page, "Open").click();
	await enter(field(page, "Add a dependency"), "first");
	await button(page, `Remove dependency ${first}`).waitFor();
});

test("unbroken text stays inside the page and off its buttons", async (kanban, open) => {
	const [session, long] = ["S".repeat(90), "W".repeat(200)];
	const wide = {
		id: long,
		title: long,
		description: long,
		assignee: long,
		tags: [long],
		due: "2020-01-01",
	};
	kanban.write(session, {
		tasks: [wide, { id: "next", title: "Next", dependsOn: [long] }],
	});
	const places = {
		"view=plan": ".line",
		"view=inbox": "article",
		[`task=${long}`]: ".prose",
		"task=next": ".item",
	};
	for (const size of [{}, phone]) {
		const page = await open(size);
		for (const [place, content] of Object.entries(places)) {
			await page.goto(`${kanban.origin}/#session=${session}&${place}`);
			await page.locator(content).first().waitFor();
			const spilling = (boxes) =>
				boxes
					.filter((box) => box.scrollWidth > box.clientWidth + 1)
					.map((box) => box.className);
			assert.deepEqual(
				await page
					.locator(".bar, .narrow, .sections, .line, .item")
					.evaluateAll(spilling),
				[],
				place,
			);
		}
	}
});

test("files and criteria come back in any order, also after an agent's write", async (kanban, open) => {
	kanban.commit({ "a.txt": "a", "b.txt": "b" });
	const id = kanban.add("Task", "--criterion", "One", "--criterion", "Two");
	for (const name of ["a.txt", "b.txt"]) kanban.run("attach", id, name);
	const page = await open();
	await visit(page, `task=${id}`);
	const removals = [
		"Remove a.txt",
		"Remove b.txt",
		"Remove criterion 1",
		"Remove criterion 1",
	];
	for (const [i, removal] of removals.entries()) {
		await button(page, removal).click();
		await eventually(() => button(page, "Undo").count(), i + 1);
	}
	kanban.run("update", id, "--add-criterion", "Three", "--as=codex");
	for (const _ of removals) await button(page, "Undo").first().click();
	const kept = () => {
		const { attachments = [], criteria } = kanban.run("show", id);
		return [...attachments, ...criteria]
			.map(({ name, text }) => name ?? text)
			.sort();
	};
	await eventually(kept, ["One", "Three", "Two", "a.txt", "b.txt"]);
});

test("a hand-written board that is emptied and refilled stays live", async (kanban, open) => {
	const fill = (names) =>
		kanban.write("shop", { tasks: names.map((title) => ({ title })) });
	fill(["A", "B"]);
	const page = await open();
	for (const names of [[], ["A", "B"], ["C"], [], ["A", "D"], ["C"]]) {
		fill(names);
		await eventually(
			async () => [
				await column(page, "To Do").count(),
				await titles(page, "To Do"),
			],
			[1, names],
		);
	}
	await button(page, "New task").click();
	await enter(field(page, "Title"), "E");
	await eventually(() => titles(page, "To Do"), ["C", "E"]);
});
