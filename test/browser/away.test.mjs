// While you were away, notifications, and Activity.
import assert from "node:assert/strict";
import {
	browserTests,
	button,
	eventually,
	field,
	holdBack,
	link,
	visit,
} from "./harness.mjs";

const test = browserTests();
const listed = (page) => page.locator(".happening .title").allTextContents();
const daysAgo = (days) =>
	new Date(Date.now() - days * 86_400_000).toISOString();

test("the digest shows one project or all, until it is marked as read", async (kanban, open) => {
	const id = kanban.add("Pay");
	kanban.run("done", id, "--as=codex");
	kanban.run("sessions", "add", "blog");
	kanban.add("Feeds", "--session=blog");
	const page = await open();
	await link(page, "While you were away").click();
	await eventually(() => listed(page), ["Pay"]);
	await page.getByRole("img", { name: "1 finished" }).waitFor();
	await page.getByRole("link", { name: "All boards" }).click();
	await eventually(() => listed(page), ["Pay", "Feeds"]);
	assert.equal(
		kanban.run("digest", "--peek").items.length,
		1,
		"looking moves no bookmark",
	);
	await button(page, "Mark as read").click();
	await page.getByText("Nothing has happened").waitFor();
	await field(page, "Period").selectOption("7d");
	await eventually(() => listed(page), ["Pay", "Feeds"]);
});

test("the burndown shows what was left each day", async (kanban, open) => {
	const finished = (points, days) => ({
		points,
		status: "done",
		closedAt: daysAgo(days),
		updatedAt: daysAgo(days),
	});
	const tasks = [
		finished(3, 2),
		finished(1, 0),
		{ points: 4 },
		{ points: 9, status: "dropped" },
	];
	kanban.write("shop", {
		sprints: [
			{
				name: "One",
				state: "active",
				start: daysAgo(3).slice(0, 10),
				end: daysAgo(-3).slice(0, 10),
			},
		],
		tasks: tasks.map((task) => ({ title: "Task", sprint: "One", ...task })),
	});
	const page = await open({ timezoneId: "UTC" });
	await visit(page, "view=away");
	await page
		.getByRole("img", { name: "4 of 8 points left. By day: 8, 5, 5, 4." })
		.waitFor();
});

test("a new inbox item shows in a hidden tab's title, and as a notification", async (kanban, open) => {
	kanban.add("Waiting already", "--human");
	const id = kanban.add("Store");
	const page = await open();
	// A browser without a screen shows no notification, and hides no tab.
	await page.evaluate(() => {
		window.told = [];
		window.Notification = class {
			static permission = "granted";
			static requestPermission = async () => "granted";
			constructor(title, { body }) {
				window.told.push(`${title}: ${body}`);
			}
		};
	});
	await visit(page, "view=settings");
	const watching = page.waitForResponse(/inbox\?all=true/);
	await page.getByLabel("Notify me").check();
	await (await watching).finished();
	await page.evaluate(() => {
		Object.defineProperty(document, "hidden", { value: true });
		document.dispatchEvent(new Event("visibilitychange"));
	});
	kanban.run("ask", id, "Which?", "--as=codex");
	await eventually(() => page.title(), "(2) shop · kanban");
	await eventually(
		() => page.evaluate(() => window.told),
		["Question in shop: Store"],
	);
});

test("Activity shows a diff of long text and the values of settings, and filters by task and agent", async (kanban, open) => {
	const start =
		"A timeout after the provider took the money charges the customer";
	const id = kanban.add(
		"Safe charges",
		"--description",
		`${start} twice today.`,
	);
	kanban.run(
		"update",
		id,
		"--description",
		`${start} again today.`,
		"--as=codex",
	);
	kanban.run("sprint", "add", "One", "--goal", "Ship");
	kanban.run("config", "set", "staleAfter", "3h");
	const page = await open();
	await visit(page, "view=activity");
	await page.getByText("sprint One added (goal Ship)").waitFor();
	await page.getByText("Setting staleAfter: none → 3h").waitFor();
	assert.deepEqual(await page.locator("del, ins").allTextContents(), [
		"twice",
		"again",
	]);
	const authors = () => page.locator(".event strong").allTextContents();
	await field(page, "Filter by task").fill("safe char");
	await eventually(authors, ["codex", "director"]);
	await field(page, "Filter by agent").selectOption("codex");
	await eventually(authors, ["codex"]);
	await button(page, "Undo").click();
	await eventually(
		() => kanban.run("show", id).description,
		`${start} twice today.`,
	);
});

test("a task that an agent deleted is read and restored from Activity", async (kanban, open) => {
	const id = kanban.add("Gone", "--description", "Worth reading");
	kanban.run("remove", id, "--as=codex");
	const page = await open();
	await visit(page, "view=activity");
	await button(page, "Read").click();
	const dialog = page.getByRole("dialog", { name: "Gone" });
	await dialog.getByText("Worth reading").waitFor();
	await button(dialog, "Restore").click();
	await page.getByText("Undone", { exact: true }).waitFor();
	assert.equal(kanban.run("show", id).title, "Gone");
	assert.equal(await button(page, "Restore").count(), 0);
});

test("Mark as read leaves unread what the page has not shown", async (kanban, open) => {
	kanban.add("Seen", "--as=codex");
	const page = await open();
	await visit(page, "view=away");
	await eventually(() => listed(page), ["Seen"]);
	const release = await holdBack(page, (request) =>
		request.url().includes("peek"),
	);
	kanban.add("Unseen", "--as=codex");
	await button(page, "Mark as read").click();
	await page.getByText("More has happened since you looked").waitFor();
	release();
	await eventually(() => listed(page), ["Unseen", "Seen"]);
});

test("Activity shows a new long description or note whole", async (kanban, open) => {
	const long = (end) => `${"Many words. ".repeat(30)}${end}`;
	const id = kanban.add("Task");
	kanban.run("update", id, "--description", long("Described"));
	kanban.run("note", id, long("Noted"));
	const page = await open();
	await visit(page, "view=activity");
	await eventually(
		() => page.locator("ins").allTextContents(),
		[long("Noted"), long("Described")],
	);
});
