// A drag in Plan applies only to the task as the person saw it.
import assert from "node:assert/strict";
import {
	browserTests,
	column,
	drag,
	eventually,
	holdBack,
	isWrite,
	link,
	settled,
	titles,
	visit,
} from "./harness.mjs";

const test = browserTests();

async function openPlan(kanban, open, task) {
	kanban.write("shop", {
		tasks: [{ id: "tf-a1", title: "A", ...task }],
		sprints: [{ name: "One" }, { name: "Two" }],
	});
	const page = await open();
	await visit(page, "view=plan");
	return page;
}

for (const [change, said, sprint] of [
	[["update", "tf-a1", "--sprint", "Two"], "was changed meanwhile", "Two"],
	[["next", "tf-a1", "--as", "builder"], "was taken meanwhile", undefined],
	[["move", "tf-a1", "done"], "was changed meanwhile", undefined],
]) {
	test(`a drop in Plan is refused after ${change[0]} during the drag`, async (kanban, open) => {
		const page = await openPlan(kanban, open);
		await link(page, "A").hover();
		await page.mouse.down();
		await column(page, "One").hover();
		kanban.run(...change);
		await column(page, "One").hover();
		await page.mouse.up();
		await settled(page);
		assert.equal(kanban.run("show", "tf-a1").sprint, sprint);
		await page.getByRole("alert").getByText(said).waitFor();
	});
}

test("one's own quick drags do not conflict, however the file spells the sprint", async (kanban, open) => {
	const page = await openPlan(kanban, open, { sprint: "one" });
	const release = await holdBack(page, isWrite);
	await drag(page, link(page, "A"), column(page, "Unscheduled"));
	await drag(page, link(page, "A"), column(page, "Two"));
	release();
	await eventually(() => titles(page, "Two"), ["A"]);
	assert.equal(await page.getByRole("alert").count(), 0);
});
