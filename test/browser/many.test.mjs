// Changing many tasks at once: a selection, and import and export.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
	browserTests,
	button,
	enter,
	eventually,
	field,
	link,
	titles,
	visit,
} from "./harness.mjs";

const test = browserTests();

test("selected cards are tagged, scheduled, moved and dropped, each as one change", async (kanban, open) => {
	for (const title of ["A", "B", "C"]) kanban.add(title);
	kanban.run("sprint", "add", "One");
	const values = (name) =>
		kanban
			.run("export", "--format=json")
			.tasks.map((task) => String(task[name] ?? ""));
	const page = await open();
	const dialog = page.getByRole("dialog");
	const selectAndPress = async (action) => {
		await link(page, "A").click({ modifiers: ["Shift"] });
		await link(page, "C").focus();
		await page.keyboard.press("x");
		await page.getByText("2 selected").waitFor();
		await button(page, action).click();
	};
	const finished = () =>
		field(page, "Selected tasks").waitFor({ state: "detached" });

	await selectAndPress("Tag");
	await enter(field(page, "Add tags"), "");
	await page.getByText("Fill in what should change").waitFor();
	await enter(field(page, "Add tags"), "ui");
	await finished();
	assert.deepEqual(values("tags"), ["ui", "", "ui"]);

	for (const [label, wanted] of [
		["One", "One"],
		["None", ""],
	]) {
		await selectAndPress("Schedule");
		await dialog
			.getByRole("combobox", { name: "Sprint" })
			.selectOption({ label });
		await button(dialog, "Schedule").click();
		await finished();
		assert.deepEqual(values("sprint"), [wanted, "", wanted]);
	}

	await selectAndPress("Move");
	await dialog.getByRole("combobox").selectOption("blocked");
	await button(dialog, "Move").click();
	await finished();
	assert.deepEqual(values("status"), ["blocked", "todo", "blocked"]);
	await button(
		page.locator(".toast", { hasText: "Moved 2 tasks" }),
		"Undo",
	).click();
	await eventually(() => titles(page, "To Do"), ["A", "B", "C"]);

	await selectAndPress("Drop");
	await field(page, "Reason").fill("No time");
	await button(dialog, "Drop").click();
	await finished();
	assert.deepEqual(values("dropReason"), ["No time", "", "No time"]);
});

test("an import shows its dry run first, and an export downloads", async (kanban, open) => {
	kanban.add("Here");
	const page = await open();
	await visit(page, "view=exchange");
	const choose = (name, text) =>
		field(page, "Choose a file").setInputFiles({
			name,
			mimeType: "text/plain",
			buffer: Buffer.from(text),
		});
	await choose("broken.json", "{");
	await page.getByText("Cannot import broken.json").waitFor();
	await choose("CLAUDE.md", "- Never push to main\n");
	await page.getByText("Facts and decisions: would add 1").waitFor();
	await choose("tasks.csv", "Title,Status\nFirst,todo\nSecond,done\n");
	await page.getByText("Would add 2").waitFor();
	await page.reload();
	await page.getByText("Would add 2").waitFor();
	assert.equal(kanban.run("list").tasks.length, 1);
	await button(page, "Import").click();
	await page.getByText("Added 2").waitFor();

	const download = page.waitForEvent("download");
	await button(page, "Export CSV").click();
	assert.match(readFileSync(await (await download).path(), "utf8"), /Second/);
	await button(page, "Undo").click();
	await eventually(() => kanban.run("list").tasks.length, 1);
});

test("a dry run names the tasks that it would add and update", async (kanban, open) => {
	const file = join(kanban.dir, "tasks.csv");
	writeFileSync(file, "Id,Title,Status\n1,Same,todo\n2,Changed,todo\n");
	kanban.run("import", file);
	const added = Array.from({ length: 60 }, (_, i) => `<b>New ${i}</b>`);
	const rows = added.map((title, i) => `${i + 3},${title},todo\n`).join("");
	writeFileSync(file, `Id,Title,Status\n1,Same,todo\n2,Changed,done\n${rows}`);
	const page = await open();
	await visit(page, "view=exchange");
	await field(page, "Choose a file").setInputFiles(file);
	await page.getByText("Would add 60, update 1").waitFor();
	const listed = (name) =>
		page.getByRole("list", { name }).getByRole("listitem").allTextContents();
	assert.deepEqual(await listed("To update"), ["Changed"]);
	assert.deepEqual(await listed("To add"), added.slice(0, 50));
	await button(page, "Show more").click();
	await eventually(() => listed("To add"), added);
});
