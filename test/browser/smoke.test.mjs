// The main path over TLS, and in Firefox where that is installed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test as plainTest } from "node:test";
import puppeteer from "puppeteer-core";
import {
	browserTests,
	button,
	column,
	drag,
	enter,
	eventually,
	field,
	findProgram,
	Kanban,
	link,
	titles,
} from "./harness.mjs";

const test = browserTests();

/** Adds a task, moves it, notes on it, and sees an agent's change arrive. */
async function work(kanban, page) {
	await button(page, "New task").click();
	await enter(field(page, "Title"), "First");
	await drag(page, link(page, "First"), column(page, "Blocked"));
	await eventually(() => kanban.run("list").tasks[0].status, "blocked");
	await link(page, "First").click();
	await field(page, "Write a note").fill("**Seen**");
	await button(page, "Add note").click();
	await page.locator(".remark .prose strong").waitFor();
	kanban.add("Second", "--as=codex");
	await eventually(() => titles(page, "To Do"), ["Second"]);
}

test("a browser signs in and works over --listen with TLS", async (kanban, open) => {
	const cert = join(kanban.dir, "cert.pem");
	const key = join(kanban.dir, "key.pem");
	const request = [
		"req",
		"-x509",
		"-newkey",
		"rsa:2048",
		"-nodes",
		"-subj",
		"/CN=localhost",
	];
	execFileSync("openssl", [...request, "-out", cert, "-keyout", key], {
		stdio: "pipe",
	});
	await kanban.serve(
		"--listen",
		"127.0.0.1:0",
		"--cert",
		cert,
		"--key-file",
		key,
	);
	const page = await open({ ignoreHTTPSErrors: true });
	assert.match(page.url(), /^https:.*#session=shop$/);
	await work(kanban, page);
});

const executablePath = findProgram("firefox-esr");
const skip = !executablePath && "firefox-esr is not on PATH";

// Playwright needs a Firefox of its own making, and Puppeteer drives the one that people have.
plainTest("the page works in Firefox", { skip }, async (t) => {
	const kanban = new Kanban();
	let browser;
	t.after(async () => {
		await browser?.close();
		await kanban.remove();
	});
	await kanban.serve();
	browser = await puppeteer.launch({
		browser: "firefox",
		executablePath,
		env: kanban.options.env,
		defaultViewport: { width: 1440, height: 900 },
	});
	const page = await browser.newPage();
	const problems = [];
	page.on("pageerror", (error) => problems.push(error.message));
	const click = (selector) => page.locator(selector).click();
	const shows = (text) =>
		page.waitForFunction(
			(text) => document.body.textContent.includes(text),
			{},
			text,
		);

	await page.goto(kanban.link);
	await click("header .primary");
	await page.keyboard.type("First\n");
	await page.waitForSelector("dialog", { hidden: true });
	await page.hover(".card");
	const target = await (await page.$("[data-zone=blocked]")).clickablePoint();
	await page.mouse.down();
	await page.mouse.move(target.x, target.y, { steps: 3 });
	await page.mouse.up();
	await eventually(() => kanban.run("list").tasks[0].status, "blocked");

	await click(".card .title");
	await page.locator("[aria-label='Write a note']").fill("**Seen**");
	await click("::-p-text(Add note)");
	await page.waitForSelector(".remark .prose strong");
	kanban.add("From an agent", "--as=codex");
	await shows("From an agent");
	for (const [view, text] of [
		["away", "Work by day"],
		["activity", "todo → blocked"],
		["memory", "Board shop"],
	]) {
		await click(`a[href$="view=${view}"]`);
		await shows(text);
	}
	assert.deepEqual(problems, []);
});
