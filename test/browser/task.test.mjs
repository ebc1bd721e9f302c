// The task panel: editing, drafts, conflicts, attachments and hostile text.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
	browserTests,
	button,
	enter,
	eventually,
	field,
	link,
	picture,
	titles,
	visit,
} from "./harness.mjs";

const test = browserTests();

test("every field can be edited, and a save sends only that field", async (kanban, open) => {
	const [id, other, epic] = [
		kanban.add("Old", "--assignee", "codex"),
		kanban.add("Other"),
		kanban.add("Big", "--type", "epic"),
	];
	kanban.run("sprint", "add", "One");
	kanban.run("milestone", "add", "Beta");
	const page = await open();
	await link(page, "Old").click();
	const sent = page.waitForRequest((request) => request.method() === "PATCH");
	await enter(field(page, "Title"), "New");
	assert.deepEqual((await sent).postDataJSON(), {
		title: "New",
		expect: { title: "Old" },
	});
	const typed = {
		Tags: "a, b",
		Assignee: "",
		Due: "2030-01-02",
		"Defer until": "2030-01-01",
		Points: "3",
		Context: "a.md",
		Scope: "src/**",
		Unlock: "db",
	};
	const added = { "Add a criterion": "Works", "Add a dependency": other };
	for (const [name, text] of Object.entries({ ...typed, ...added }))
		await enter(field(page, name), text);
	const chosen = {
		Status: "Blocked",
		Priority: "High",
		Type: "Bug",
		Epic: "Big",
		Sprint: "One",
		Milestone: "Beta",
	};
	for (const [name, label] of Object.entries(chosen))
		await page
			.getByRole("combobox", { name, exact: true })
			.selectOption({ label });
	for (const name of ["No review", "For a human", "Works"])
		await field(page, name).check();
	await button(page, "Add a description…").click();
	await page.keyboard.type(`**See** ${other}`);
	await button(page, "Save").click();
	await field(page, "Write a note").fill("Seen");
	await page.keyboard.press("Control+Enter");
	const wanted = {
		...{
			title: "New",
			description: `**See** ${other}`,
			status: "blocked",
			priority: "high",
			type: "bug",
			tags: ["a", "b"],
			assignee: undefined,
			points: 3,
		},
		...{
			due: "2030-01-02",
			defer: "2030-01-01",
			parent: epic,
			sprint: "One",
			milestone: "Beta",
			human: true,
			noReview: true,
			dependsOn: [other],
		},
		...{ context: ["a.md"], scope: ["src/**"], unlock: ["db"] },
	};
	await page.locator(".remark", { hasText: "Seen" }).waitFor();
	const saved = kanban.run("show", id);
	assert.deepEqual(
		Object.fromEntries(Object.keys(wanted).map((name) => [name, saved[name]])),
		wanted,
	);
	assert.equal(saved.criteria[0].done, true);
	await button(page, "Remove criterion 1").click();
	await eventually(() => kanban.run("show", id).criteria, undefined);
	await page.reload();
	await page
		.locator(".prose:has(strong)")
		.getByRole("link", { name: other })
		.click();
	await page.getByRole("dialog", { name: "Other" }).waitFor();
});

test("a change that arrives during typing moves neither focus, caret, scroll nor draft", async (kanban, open) => {
	const id = kanban.add("Task");
	const page = await open({ viewport: { width: 1200, height: 500 } });
	await visit(page, `task=${id}`);
	const note = field(page, "Write a note");
	await note.fill("half done");
	await note.evaluate((box) => box.setSelectionRange(4, 4));
	const before = await note.boundingBox();
	kanban.run("update", id, "--title", "Renamed", "--status", "blocked");
	await eventually(() => titles(page, "Blocked"), ["Renamed"]);
	await page.getByRole("dialog", { name: "Renamed" }).waitFor();
	assert.deepEqual(await note.boundingBox(), before);
	await page.keyboard.type("way");
	assert.equal(await note.inputValue(), "halfway done");
	await page.reload();
	assert.equal(await note.inputValue(), "halfway done");
});

test("a conflict shows both values and keeps the draft", async (kanban, open) => {
	const id = kanban.add("Task", "--description", "First");
	const page = await open();
	await visit(page, `task=${id}`);
	await button(page, "Edit description").click();
	await field(page, "Description").fill("Mine");
	kanban.run("update", id, "--description", "Theirs");
	await page.getByRole("alert").getByText("Theirs", { exact: true }).waitFor();
	await button(page, "Save").click();
	await page
		.getByText(`The description of ${id} was changed meanwhile`)
		.waitFor();
	assert.equal(await field(page, "Description").inputValue(), "Mine");
	assert.equal(kanban.run("show", id).description, "Theirs");
	await button(page, "Keep mine").click();
	await eventually(() => kanban.run("show", id).description, "Mine");
});

test("Enter during IME composition saves nothing", async (kanban, open) => {
	const page = await open();
	const device = await page.context().newCDPSession(page);
	await page.keyboard.press("n");
	await device.send("Input.imeSetComposition", {
		text: "にほん",
		selectionStart: 3,
		selectionEnd: 3,
	});
	await device.send("Input.dispatchKeyEvent", {
		type: "rawKeyDown",
		key: "Enter",
		windowsVirtualKeyCode: 229,
	});
	await device.send("Input.insertText", { text: "日本" });
	await page.keyboard.press("Enter");
	await eventually(
		() => kanban.run("list").tasks.map(({ title }) => title),
		["日本"],
	);
});

test("delete offers undo", async (kanban, open) => {
	const id = kanban.add("Task");
	kanban.run("note", id, "Keep me");
	const page = await open();
	await link(page, "Task").click();
	await button(page, "Remove task").click();
	await eventually(() => titles(page, "To Do"), []);
	await button(page, "Undo").click();
	await link(page, "Task").waitFor();
	assert.match(kanban.run("show", id).notes[0], /Keep me/);
});

test("files are picked, pasted and dropped; only raster images show, and the rest download", async (kanban, open) => {
	const id = kanban.add("Task");
	const page = await open();
	await visit(page, `task=${id}`);
	await field(page, "Attach").setInputFiles(picture);
	await eventually(
		() =>
			page
				.getByRole("img", { name: "icon.png" })
				.evaluate((image) => image.naturalWidth),
		192,
	);
	const svg = '<svg xmlns="http://www.w3.org/2000/svg"/>';
	await page.evaluate((text) => {
		const holding = (name, text) => {
			const data = new DataTransfer();
			data.items.add(new File([text], name));
			return data;
		};
		dispatchEvent(
			new ClipboardEvent("paste", { clipboardData: holding("a b.svg", text) }),
		);
		dispatchEvent(
			new DragEvent("drop", { dataTransfer: holding("c.html", "<html>") }),
		);
	}, svg);
	await button(page, "Remove c.html").click();
	await page.getByText("Removed c.html").waitFor();
	const download = page.waitForEvent("download");
	await button(page, "a b.svg").click();
	assert.equal(readFileSync(await (await download).path(), "utf8"), svg);
	assert.equal(await page.locator(".gallery img").count(), 1);
	assert.deepEqual(
		kanban.run("show", id).attachments.map(({ name }) => name),
		["icon.png", "a b.svg"],
	);
});

test("HTML in every field stays text in every view", async (kanban, open) => {
	const x = '<img class="injected" src=x onerror=alert(1)>';
	const each = (names, value) =>
		Object.fromEntries(names.split(" ").map((name) => [name, value]));
	const task = {
		...each("title assignee createdBy source externalId sprint milestone", x),
		...each("tags notes context scope unlock dependsOn", [x]),
		...{
			id: "tf-one111",
			status: "review",
			parent: "tf-big111",
			description: `${x} [link](javascript:alert(1)) ![far](https://example.com/a.png)`,
		},
		claim: { by: x, kind: "parked" },
		criteria: [each("text evidence by", x)],
		questions: [{ ...each("id text recommend by", x), options: [x] }],
		handoffs: [
			{
				...each("id summary branch commit verify by", x),
				...each("files checks warnings violations", [x]),
			},
		],
		attachments: [{ id: "a", name: x, type: "text/html", size: 1 }],
	};
	const tasks = [
		task,
		{ id: "tf-big111", title: x, type: "epic" },
		{ title: x, status: x },
	];
	kanban.write("shop", {
		tasks,
		brief: x,
		sprints: [each("name goal", x)],
		milestones: [each("name goal", x)],
		decisions: [each("id text question", x)],
	});
	kanban.run("config", "set", "checks", JSON.stringify([{ run: x }]));
	kanban.run("note", "tf-one111", x);
	const page = await open();
	for (const place of [
		"task=tf-one111",
		"task=tf-big111",
		...["inbox", "plan", "activity", "memory", "away", "settings"].map(
			(view) => `view=${view}`,
		),
	]) {
		await visit(page, place);
		await page
			.locator(".sections")
			.getByText(x)
			.filter({ visible: true })
			.first()
			.waitFor();
		await eventually(() => page.locator(".prose.typed").count(), 0);
		assert.equal(
			await page.locator('.injected, .prose img, [href^="javascript"]').count(),
			0,
			place,
		);
	}
});
