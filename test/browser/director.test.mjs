// The director's views: inbox, plan, settings, brief, decisions and capture.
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
	picture,
	titles,
	visit,
} from "./harness.mjs";

const test = browserTests();

test("a review goes through rework to done, with its violation, evidence and sources", async (kanban, open) => {
	kanban.commit({ "rules.md": "# Rules\n\nR-PAY-1 Use cents.\n" });
	kanban.run("config", "set", "protectedPaths", "db/**");
	const id = kanban.add(
		"Pay",
		"--description",
		"See R-PAY-1",
		"--criterion",
		"[director] Looks right",
	);
	const commit = kanban.commit({ "db/a.sql": "" });
	const submit = (...more) => {
		kanban.run("next", id, "--as=codex");
		kanban.run(
			"submit",
			id,
			"Built",
			"--branch",
			"pay",
			"--commit",
			commit,
			"--as=codex",
			...more,
		);
	};
	kanban.run("attach", id, picture);
	submit("--attach", "icon.png");
	const page = await open({ permissions: ["clipboard-read"] });
	await link(page, "Inbox 1").click();
	await page.locator(".note.red", { hasText: "db/a.sql" }).waitFor();
	await page.getByRole("img", { name: "icon.png" }).waitFor();
	await button(page.locator("dl"), commit.slice(0, 12)).click();
	assert.equal(
		await page.evaluate(() => navigator.clipboard.readText()),
		commit,
	);
	await field(page, "Feedback").fill("Leave db alone");
	await button(page, "Request changes").click();
	await page.getByText("Nothing waits for you").waitFor();
	assert.equal(kanban.run("show", id).handoffs[0].feedback, "Leave db alone");
	submit();
	await field(page, "[director] Looks right").click();
	await button(page, "Accept").click();
	await eventually(() => kanban.run("show", id).status, "done");
	assert.equal(kanban.run("show", id).criteria[0].done, true);
	await visit(page, `task=${id}`);
	await button(page, "R-PAY-1").click();
	assert.equal(
		await page.locator(".source [aria-current]").textContent(),
		"R-PAY-1 Use cents.",
	);
});

test("an answer becomes a decision, and the brief is edited", async (kanban, open) => {
	const id = kanban.add("Store");
	kanban.run(
		"ask",
		id,
		"Which one?",
		"--option",
		"Files",
		"--option",
		"SQL",
		"--as=codex",
	);
	const page = await open();
	await visit(page, "view=inbox");
	await button(page, "Files").click();
	await field(page, "Record as a decision").check();
	await button(page, "Answer").click();
	await link(page, "Memory").click();
	await page.getByRole("article").getByText("Files").waitFor();
	await button(page, "Retire").click();
	await eventually(() => kanban.run("decisions").decisions, []);
	await button(page, "Edit brief").click();
	await page.keyboard.type("Test first");
	await button(page, "Save").click();
	await eventually(() => kanban.run("brief").brief, "Test first");
});

test("a stale claim shows on its card and is released from the inbox", async (kanban, open) => {
	const at = "2020-01-01T00:00:00.000Z";
	kanban.write("shop", {
		tasks: [
			{
				id: "tf-old111",
				title: "Left",
				status: "in-progress",
				updatedAt: at,
				claim: { by: "codex", kind: "claimed", at },
			},
		],
	});
	const page = await open();
	await column(page, "In Progress")
		.getByTitle("Claimed by codex")
		.getByText("stale")
		.waitFor();
	await link(page, "Inbox 1").click();
	await button(page, "Release").click();
	await eventually(() => kanban.run("show", "tf-old111").status, "todo");
});

test("tasks are dragged between sprints, and an epic shows what is ready", async (kanban, open) => {
	const epic = kanban.add("Big", "--type", "epic");
	const first = kanban.add("First", "--parent", epic);
	kanban.add("Second", "--parent", epic, "--depends-on", first);
	const page = await open();
	await link(page, "Plan").click();
	await button(page, "New sprint").click();
	await enter(field(page, "Name"), "One");
	await button(page, "Start").click();
	await button(page, "Complete").waitFor();
	await drag(page, link(page, "First"), column(page, "One"));
	await eventually(() => titles(page, "One"), ["First"]);
	await link(page, "First").focus();
	for (const key of ["Space", "ArrowDown", "Space"])
		await page.keyboard.press(key);
	await eventually(() => titles(page, "Unscheduled"), ["First", "Second"]);
	await button(page, "Edit One").click();
	await enter(field(page, "Goal"), "Ship");
	await eventually(() => kanban.run("plan").sprints[0].goal, "Ship");
	await link(page, "Big").click();
	await eventually(
		() =>
			page
				.getByRole("group", { name: "Dependencies" })
				.getByRole("link")
				.allTextContents(),
		["FirstReady", "SecondHeld up"],
	);
});

test("settings change rules and columns, and a refused drop returns", async (kanban, open) => {
	kanban.add("Later", "--status", "backlog");
	const page = await open();
	await link(page, "Settings").click();
	const value = (key) => kanban.run("config", "get", key).value;
	await field(page, "Require review").check();
	await enter(field(page, "Work in progress limit"), "2");
	await enter(field(page, "Allowed points"), "1, 2");
	await enter(field(page, "Director"), "The lead");
	await link(page, "The lead").waitFor();
	await button(page, "Add check").click();
	await enter(field(page, "Command"), "make test");
	await button(page, "Remove make test").waitFor();
	assert.deepEqual(
		["requireReview", "wipLimit", "allowedPoints", "checks"].map(value),
		[true, 2, [1, 2], [{ run: "make test" }]],
	);
	// One change follows another at once, and none undoes the one before.
	await field(page, "Label of todo").fill("Next");
	await field(page, "Hide Blocked").check();
	await button(page, "Move Backlog down").click();
	await enter(field(page, "Add a column"), "QA");
	await field(page, "Label of qa").waitFor();
	kanban.add("Try", "--status", "qa");
	await link(page, "Board").click();
	await eventually(
		() => page.locator(".column h2").allTextContents(),
		["Next", "Backlog", "In Progress", "Review", "QA", "Done"],
	);
	kanban.run("config", "set", "requiredFields", "points");
	await drag(page, link(page, "Later"), column(page, "Next"));
	await page.getByRole("alert").getByText("points").waitFor();
	await eventually(() => titles(page, "Backlog"), ["Later"]);
});

test("the sync button takes a remote, and shows a failure", async (kanban, open) => {
	kanban.add("Task");
	const remote = join(kanban.dir, "remote.git");
	const page = await open();
	await button(page, "Set up sync").click();
	await enter(field(page, "Remote URL"), remote);
	await page.getByRole("dialog").getByRole("alert").waitFor();
	kanban.git("init", "--bare", remote);
	await button(page, "Sync").click();
	await page.getByRole("button", { name: "Synced" }).waitFor();
	assert.match(
		kanban.git("-C", remote, "log", "--all", "--name-only"),
		/shop\/tasks.json/,
	);
});

test("a phone captures a tweak with a screenshot", async (kanban, open) => {
	kanban.add("Task");
	const page = await open(phone);
	await page.goto(`${kanban.origin}/capture`);
	await eventually(() => field(page, "Board").inputValue(), "shop");
	await field(page, "What did you notice?").fill("The button is small");
	await field(page, "Tweak").check();
	await field(page, "Build").fill("412");
	await field(page, "Add screenshots").setInputFiles(picture);
	await button(page, "Send to backlog").click();
	await page.getByText("Captured as").waitFor();
	const [{ title, tags, description, attachments }] = kanban.run(
		"list",
		"--status",
		"backlog",
	).tasks;
	assert.deepEqual(
		[title, tags, description, attachments.length],
		[
			"The button is small",
			["capture", "tweak"],
			"Screen 375×740, build 412",
			1,
		],
	);
});
