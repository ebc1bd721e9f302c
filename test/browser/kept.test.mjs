// Nothing that is typed or chosen is lost.
import assert from "node:assert/strict";
import {
	browserTests,
	button,
	enter,
	eventually,
	field,
	holdBack,
	phone,
	picture,
	visit,
} from "./harness.mjs";

const test = browserTests();
const isUpload = (request) => request.url().includes("/attachments");
const attached = (kanban) =>
	kanban.run("list").tasks.map(({ attachments = [] }) => attachments.length);

async function openCapture(kanban, open) {
	kanban.write("shop", { tasks: [] });
	const page = await open(phone);
	await page.goto(`${kanban.origin}/capture`);
	await eventually(() => field(page, "Board").inputValue(), "shop");
	return page;
}

async function chooseScreenshot(page) {
	await field(page, "Add screenshots").setInputFiles(picture);
	await button(page, "Remove icon.png").waitFor();
}

test("a capture keeps its files through a reload, and shows them on their way", async (kanban, open) => {
	const page = await openCapture(kanban, open);
	await chooseScreenshot(page);
	await page.reload();
	await button(page, "Remove icon.png").waitFor();
	const release = await holdBack(page, isUpload);
	await enter(field(page, "What did you notice?"), "Small button");
	await page.getByRole("progressbar", { name: "Sending icon.png" }).waitFor();
	assert.equal(await page.getByText("Captured as").count(), 0);
	const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
	await page.close({ runBeforeUnload: true });
	await asked;
	release();
	await page.getByText("Captured as").waitFor();
	assert.deepEqual(attached(kanban), [1]);
});

test("files that did not arrive outlast the next capture and a reload", async (kanban, open) => {
	const page = await openCapture(kanban, open);
	await page.route("**/attachments?*", (route) => route.abort());
	await chooseScreenshot(page);
	await enter(field(page, "What did you notice?"), "First");
	await button(page, "Send again").waitFor();
	await enter(field(page, "What did you notice?"), "Second");
	await page.getByText("Captured as").waitFor();
	assert.ok(await button(page, "Send again").isVisible());
	await page.unrouteAll();
	await page.reload();
	await eventually(() => attached(kanban), [1, 0]);
});

test("an option joins a typed answer, and both outlast a reload with the decision's tick", async (kanban, open) => {
	const id = kanban.add("Store");
	kanban.run(
		"ask",
		id,
		"Which?",
		"--option",
		"Files",
		"--option",
		"SQL",
		"--as=codex",
	);
	const page = await open();
	await visit(page, "view=inbox");
	await field(page, "Your answer").fill("Until it is slow");
	await button(page, "Files").click();
	await field(page, "Record as a decision").check();
	await page.reload();
	await button(page, "Answer").click();
	await eventually(
		() => kanban.run("decisions").decisions.map(({ text }) => text),
		["Files\n\nUntil it is slow"],
	);
});

test("a draft outlasts a second tab, Cancel and a rename, and keeps its indent", async (kanban, open) => {
	const id = kanban.add("Task", "--description", "Old");
	const page = await open();
	const other = await page.context().newPage();
	await visit(page, `task=${id}`);
	await other.goto(page.url());
	await button(other, "Edit description").click();
	await field(page, "Description").fill("    indented code");
	await eventually(
		() => field(other, "Description").inputValue(),
		"    indented code",
	);
	await button(other, "Cancel").click();
	await other.close();
	kanban.run("sessions", "rename", "shop", "store");
	await page.getByRole("heading", { name: "store" }).waitFor();
	await page.reload();
	await button(page, "Resume").click();
	await button(page, "Save").click();
	await eventually(
		() => kanban.run("show", id).description,
		"    indented code",
	);
});

test("a draft on a deleted task is listed under Drafts", async (kanban, open) => {
	const id = kanban.add("Task");
	const page = await open();
	await visit(page, `task=${id}`);
	await field(page, "Write a note").fill("Worth keeping");
	kanban.run("remove", id);
	await page.reload();
	await button(page, "Drafts 1").click();
	assert.equal(await field(page, "Write a note").inputValue(), "Worth keeping");
	await button(page, "Discard").click();
	await button(page, "Undo").click();
	assert.equal(await field(page, "Write a note").inputValue(), "Worth keeping");
});

test("typing carries on when its review vanishes", async (kanban, open) => {
	const id = kanban.add("Task", "--status", "review");
	const page = await open();
	await visit(page, "view=inbox");
	await field(page, "Feedback").fill("Rename ");
	kanban.run("accept", id);
	await page.getByRole("dialog", { name: "Your draft" }).waitFor();
	await page.keyboard.type("run/3 now?");
	assert.equal(await field(page, "Feedback").inputValue(), "Rename run/3 now?");
});

test("a context URL keeps its commas", async (kanban, open) => {
	const id = kanban.add("Task");
	const url = "https://maps.example.com/@52.1,4.3,15z";
	const page = await open();
	await visit(page, `task=${id}`);
	await enter(field(page, "Context"), `${url}, a.md`);
	await eventually(() => kanban.run("show", id).context, [url, "a.md"]);
});
