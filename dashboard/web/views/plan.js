// Sprints, unscheduled work, epics and milestones.
import { at, taskAt } from "../lib/boards.js";
import { h, redraw } from "../lib/dom.js";
import { openForm } from "../lib/form.js";
import { icon, iconButton } from "../lib/icons.js";
import {
	addButton,
	chip,
	lengthOf,
	loaded,
	more,
	section,
} from "../lib/parts.js";
import { route, taskHref } from "../lib/route.js";
import { capital, day, hue, linked } from "../lib/text.js";
import { inTurn, write } from "../lib/write.js";
import { rowView } from "./card.js";
import { plan } from "./data.js";
import { groupTools, newGroup } from "./groups.js";

/** The drop is refused if the task is no longer as it was when it was picked up. @param {Drop} drop */
export function dropOnPlan({ item, seen, stood, zone }) {
	const change = zone ? { sprint: zone } : { clear: ["sprint"] };
	const pickedUp = { ...stood, holder: seen.holder };
	return inTurn(taskAt(item, "sprint"), pickedUp, async (expect) => {
		const task = await write("PATCH", taskAt(item), { ...change, expect });
		return task && { ...expect, sprint: task.sprint ?? "" };
	});
}

function newEpic() {
	const subject = at(route.session, "tasks");
	const fields = [{ name: "title", label: "Title", required: true }];
	const form = { title: "New epic", subject, action: "Create epic", fields };
	openForm(form, ({ title }) =>
		write("POST", subject, { title, type: "epic" }),
	);
}

/** The bar goes by points where there are any. @param {Group} group */
function progress({ name, done, total, donePoints, points }) {
	const share = points ? donePoints / points : done / (total || 1);
	return h(
		"div.meta.progress",
		h("progress", {
			value: String(share),
			"aria-label": `Progress of ${name}`,
		}),
		h(
			"span",
			`${done}/${total} done`,
			points > 0 && ` · ${donePoints}/${points} pt`,
		),
	);
}

/** The lists that were opened or closed by hand. @type {Map<string, boolean>} */
const unfolded = new Map();

/** A list of tasks that rows can be dragged to, unless it has no zone.
 * @param {Group} group @param {string | undefined} zone @param {Child} heading @param {Child} [about] */
function taskList(group, zone, heading, about) {
	const { name, cards } = group;
	const key = at(route.session, "sprints", group.state ? name : "");
	const takesTasks = zone !== undefined;
	const open = unfolded.get(key) ?? takesTasks;
	const toggle = () => {
		unfolded.set(key, !open);
		redraw();
	};
	const folder = iconButton(open ? "up" : "down", `Tasks of ${name}`, toggle, {
		"aria-expanded": String(open),
	});
	const rows = cards
		.slice(0, lengthOf(key))
		.map((card) => rowView(card, takesTasks));
	const vacant =
		takesTasks && !cards.length && h("p.vacant", "Drag tasks here");
	return h(
		"section.box.group",
		{ key, "aria-label": name, "data-zone": zone, "data-stacked": true },
		h("div.stack", h("div.row.wrap", h("h3", name), heading, folder), about),
		open && [h("ul", rows), vacant, more(key, cards.length)],
	);
}

/** @param {Group} sprint */
function sprintView(sprint) {
	const { name, state = "", start, end, goal } = sprint;
	const dates = [start, end].flatMap((date) => (date ? day(date) : []));
	const heading = [
		chip(state === "active" ? ".green" : "", "", capital(state)),
		h("span.meta.dates", dates.join(" – ")),
		groupTools("sprint", sprint),
	];
	const about = [goal && h("p.muted", linked(goal)), progress(sprint)];
	return taskList(
		sprint,
		state === "completed" ? undefined : name,
		heading,
		about,
	);
}

/** @param {Group} group */
function unscheduledView(group) {
	const amount = h(
		"span.meta.dates",
		`${group.total} open`,
		group.points > 0 && ` · ${group.points} pt`,
	);
	return taskList(group, "", amount);
}

/** @param {Group} epic */
function epicView(epic) {
	const { id = "", name, due, state } = epic;
	const title = h(
		"a.title",
		{ href: taskHref({ session: route.session, id }) },
		name,
	);
	return h(
		"section.box.stack.epic",
		{ key: id, "aria-label": name, style: hue(name) },
		h(
			"div.row",
			icon(state ? "done" : "epic"),
			h("h3.grow", title),
			due && chip("", "date", day(due)),
		),
		progress(epic),
	);
}

/** @param {Group} milestone */
function milestoneView(milestone) {
	const { name, state, goal = "", due } = milestone;
	return h(
		"section.box.stack",
		{ key: name, "aria-label": name },
		h(
			"div.row.wrap",
			icon(state ? "done" : "flag"),
			h("h3.grow", name),
			groupTools("milestone", milestone),
		),
		(goal || due) && h("p.muted", due && `Due ${day(due)}. `, linked(goal)),
		progress(milestone),
	);
}

/** @param {Plan} plan */
function sprintsSection({ sprints, unscheduled }) {
	const active = sprints.filter(({ state }) => state === "active");
	const completed = sprints.filter(({ state }) => state === "completed");
	const planned = sprints.filter(
		(sprint) => !active.includes(sprint) && !completed.includes(sprint),
	);
	const adder = addButton("New sprint", () => newGroup("sprint"), ".quiet");
	const open = [...active, ...planned];
	return section(
		"Sprints",
		adder,
		open.map(sprintView),
		unscheduledView(unscheduled),
		completed.map(sprintView),
	);
}

/** @param {Plan} plan */
function epicsSection({ epics }) {
	const vacant =
		!epics.length &&
		h("p.vacant", "An epic gathers the tasks of one larger piece of work.");
	return section(
		"Epics",
		addButton("New epic", newEpic, ".quiet"),
		epics.map(epicView),
		vacant,
	);
}

/** @param {Plan} plan */
function milestonesSection({ milestones }) {
	const adder = addButton(
		"New milestone",
		() => newGroup("milestone"),
		".quiet",
	);
	const vacant =
		!milestones.length && h("p.vacant", "A milestone is a goal with a date.");
	return section("Milestones", adder, milestones.map(milestoneView), vacant);
}

export const planView = () =>
	loaded(plan(), (data) =>
		h(
			"div.plan",
			sprintsSection(data),
			h("div.stack", epicsSection(data), milestonesSection(data)),
		),
	);
