// A board that is shared with a team shows how its sync went.
import assert from "node:assert/strict";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { browserTests, button, link, settled, visit } from "./harness.mjs";

const test = browserTests();

/** Shares shop as A through a new repository, and gives its path. */
function share(kanban) {
	const remote = join(kanban.dir, "team.git");
	kanban.git("init", "--bare", remote);
	kanban.commit({ "a.txt": "a" });
	kanban.run("config", "set", "autoSync", "false");
	kanban.run("config", "set", "director", "A");
	kanban.add("First");
	kanban.text("share", "--remote", remote, "--yes");
	return remote;
}

test("a shared board says with whom, when it synced, and that a sync elsewhere failed", async (kanban, open) => {
	const remote = share(kanban);
	const teammate = ["--home", join(kanban.dir, "teammate")];
	kanban.run("config", "set", "director", "B", ...teammate);
	kanban.text("share", "--remote", remote, "--yes", ...teammate);
	kanban.run("sessions", "add", "private");
	const page = await open();
	await page.getByRole("button", { name: "Synced" }).click();
	await link(page, "Shared by A, B").click();
	await page.getByText(`Through ${remote}`).waitFor();

	renameSync(remote, `${remote}.away`);
	assert.throws(() => kanban.run("sync"));
	await button(page, "Sync failed").waitFor();
	await page.locator(".setting .note.red", { hasText: remote }).waitFor();

	await page.getByRole("link", { name: "private" }).click();
	await button(page, "Set up sync").waitFor();
	assert.equal(await link(page, "Shared by A, B").count(), 0);
});

test("a board that may only be read says so, in the remote's words", async (kanban, open) => {
	const remote = share(kanban);
	const hook = "#!/bin/sh\necho No write access for you >&2\nexit 1\n";
	writeFileSync(join(remote, "hooks", "pre-receive"), hook, { mode: 0o755 });
	kanban.add("Stays here");
	kanban.run("sync");
	const page = await open();
	await link(page, "Shared, read-only").click();
	await page
		.getByText(/changes made here stay here.*No write access/s)
		.waitFor();
});

test("what looks like a secret is held back until the person sends it knowingly", async (kanban, open) => {
	const remote = share(kanban);
	const sent = () => kanban.git("-C", remote, "rev-parse", "refs/kanban/board");
	const before = sent();
	kanban.add(`Deploy with ghp_${"aB3".repeat(12)}`);
	const page = await open();
	await page.getByRole("button", { name: "Synced" }).click();
	await button(page, "Changes held back").waitFor();
	await visit(page, "view=settings");
	await page.locator(".setting", { hasText: "a GitHub token" }).waitFor();
	await settled(page);

	const byAgent = await fetch(`${kanban.origin}/api/sync`, {
		method: "POST",
		headers: { Authorization: `Bearer ${kanban.text("key")}` },
		body: JSON.stringify({ sendHeld: true }),
	});
	assert.equal(byAgent.status, 403);
	assert.equal(sent(), before);

	await button(page, "Send anyway").click();
	await page.getByRole("button", { name: "Synced" }).waitFor();
	assert.notEqual(sent(), before);
	assert.equal(await button(page, "Send anyway").count(), 0);
});
