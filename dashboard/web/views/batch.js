// Moving, tagging, scheduling or dropping the selected cards, as one change in each project.
import { at } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { textOf } from "../lib/drafts.js";
import { openForm } from "../lib/form.js";
import { iconButton } from "../lib/icons.js";
import { button } from "../lib/parts.js";
import { route } from "../lib/route.js";
import { counted } from "../lib/text.js";
import { complain } from "../lib/toast.js";
import { undoable } from "../lib/write.js";
import {
	board,
	claimEnded,
	holdOn,
	openGroups,
	plan,
	refOf,
	statuses,
} from "./data.js";
import { reasonField } from "./drop.js";
import { filtered } from "./filter.js";
import { isSelected, isSelecting, stopSelecting } from "./selection.js";

/** A change of status applies only to the cards as they stood when it was chosen.
 * @param {Card[]} cards of one project @param {string} verb @param {Args} change @param {string} [status] */
function changeInProject(cards, verb, change, status) {
	const ids = cards.map(({ id }) => id);
	const standings = cards.map((card) => [
		card.id,
		{ status: card.status, holder: card.holder ?? "" },
	]);
	const expect = status && Object.fromEntries(standings);
	const ended = cards
		.map((card) => status && claimEnded(card.id, holdOn(refOf(card)), status))
		.filter(Boolean);
	const said = [`${verb} ${counted(ids.length, "task")}`, ...ended].join(". ");
	return undoable(said, "PATCH", at(refOf(cards[0]).session, "tasks"), {
		ids,
		...change,
		expect,
	});
}

/** @param {Card[]} cards @param {string} verb @param {Args} change @param {string} [status] the one that they get */
async function changeAll(cards, verb, change, status) {
	const given = Object.values(change).some((value) => textOf(value) !== "");
	if (!given) return complain("Fill in what should change.");
	const projects = new Set(cards.map((card) => card.session));
	const changes = [...projects].map((session) => {
		const own = cards.filter((card) => card.session === session);
		return changeInProject(own, verb, change, status);
	});
	const done = (await Promise.all(changes)).every(Boolean);
	if (done) stopSelecting();
	return done;
}

/** @param {string} action @param {Card[]} cards @param {FormField[]} fields @param {(values: Record<string, string>) => Promise<unknown>} send */
function ask(action, cards, fields, send) {
	const about = `This applies to ${counted(cards.length, "task")}.`;
	openForm(
		{
			title: `${action} tasks`,
			subject: at(route.session, "tasks"),
			action,
			fields,
			about,
		},
		send,
	);
}

/** @param {Card[]} cards */
function tag(cards) {
	const fields = [
		{ name: "addTags", label: "Add tags", hint: "Separated by commas" },
		{ name: "removeTags", label: "Remove tags" },
	];
	ask("Tag", cards, fields, (values) => changeAll(cards, "Tagged", values));
}

/** No sprint or milestone can be called so, since a name is one line. */
const erase = "no\ngroup";

/** @param {Group[]} [groups] @returns {Option[]} */
const groupChoices = (groups) => [
	["", "Leave as it is"],
	[erase, "None"],
	...openGroups(groups).slice(1),
];

/** Sprints and milestones belong to one project. @param {Card[]} cards @param {Plan} [plan] */
function schedule(cards, plan) {
	/** @type {FormField[]} */
	const fields = [
		{ name: "due", label: "Due", type: "date" },
		{ name: "defer", label: "Defer until", type: "date" },
	];
	if (plan) {
		fields.unshift(
			{ name: "sprint", label: "Sprint", options: groupChoices(plan.sprints) },
			{
				name: "milestone",
				label: "Milestone",
				options: groupChoices(plan.milestones),
			},
		);
	}
	ask("Schedule", cards, fields, (values) => {
		const clear = Object.keys(values).filter((name) => values[name] === erase);
		const given = Object.entries(values).filter(
			([name]) => !clear.includes(name),
		);
		return changeAll(cards, "Scheduled", {
			...Object.fromEntries(given),
			clear,
		});
	});
}

/** @param {Card[]} cards */
function drop(cards) {
	const fields = [{ ...reasonField, required: true }];
	ask("Drop", cards, fields, ({ reason }) =>
		changeAll(cards, "Dropped", { drop: reason }, "dropped"),
	);
}

/** @param {Card[]} cards */
function move(cards) {
	const options = statuses().filter(([id]) => id !== "dropped");
	const fields = [{ name: "status", label: "Column", options, value: "todo" }];
	ask("Move", cards, fields, ({ status }) =>
		changeAll(cards, "Moved", { status }, status),
	);
}

/** @param {Card[]} cards */
function tools(cards) {
	const planned = route.all ? undefined : plan().data;
	return [
		button("Move", () => move(cards)),
		button("Tag", () => tag(cards)),
		button("Schedule", () => schedule(cards, planned)),
		button("Drop", () => drop(cards)),
	];
}

/** A selected card that the filter hides is left alone. */
export function batchBar() {
	const whole = board().data;
	if (!isSelecting() || !whole) return null;
	const shown = filtered(whole).data?.cards ?? [];
	const cards = shown.filter((card) => isSelected(refOf(card)));
	const count = h(
		"strong",
		{ role: "status" },
		cards.length ? `${cards.length} selected` : "Choose some tasks",
	);
	return h(
		"div.batch.row.wrap",
		{ role: "group", "aria-label": "Selected tasks" },
		count,
		cards.length > 0 && tools(cards),
		iconButton("close", "Stop selecting", stopSelecting),
	);
}
