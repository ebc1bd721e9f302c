// A task as a card on the board, and as a row in a list.
import { taskAt } from "../lib/boards.js";
import { closest, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { avatar, chip } from "../lib/parts.js";
import { go, route, taskHref } from "../lib/route.js";
import { capital, day, hue, linked } from "../lib/text.js";
import { board, is, isAtWork, refOf } from "./data.js";
import { isSelected, isSelecting, toggleSelected } from "./selection.js";

/** A title that is longer may be cut, so it shows whole under the pointer. */
const shortTitle = 70;

/** @param {Card} card */
function epicChip(card) {
	if (!card.parent) return null;
	const parent = { ...refOf(card), id: card.parent };
	const epic = board().data?.epics.find((other) => is(other, parent));
	if (!epic) return null;
	const props = { style: hue(epic.title), title: `Epic: ${epic.title}` };
	return h("span.chip.hued", props, icon("epic"), h("span.clip", epic.title));
}

/** @type {Record<string, string | undefined>} */
const priorityLooks = { urgent: ".red", high: ".amber" };

/** @param {Card} card */
function priorityChip({ priority }) {
	return (
		priority &&
		chip(priorityLooks[priority] ?? "", priority, capital(priority), "Priority")
	);
}

/** @param {Card} card */
function typeChip({ type, tags }) {
	if (!type || type === "task" || tags?.includes(type)) return null;
	return chip("", "", capital(type));
}

/** @param {Card} card */
function dueChip({ due, overdue, dueSoon }) {
	if (!due) return null;
	if (overdue) return chip(".red", "date", `Overdue ${day(due)}`);
	return chip(dueSoon ? ".amber" : "", "date", `Due ${day(due)}`);
}

/** @param {Card} card */
function waitingChip(card) {
	if (!card.waitsOn) return null;
	const others = linked(card.waitsOn.join(", "), refOf(card).session);
	return chip("", "lock", ["Waits on ", others]);
}

/** @param {string} tag */
export const tagChip = (tag) =>
	h("span.chip.tag", { style: hue(tag) }, h("span.clip", tag));

/** @param {Card} card */
function worker({ holder, stale, assignee }) {
	if (holder) {
		const staleChip = stale && chip(".amber", "", "stale");
		return h(
			"span.who",
			{ title: `Claimed by ${holder}` },
			avatar(holder),
			h("span.clip", holder),
			staleChip,
		);
	}
	if (!assignee) return null;
	return h(
		"span.who",
		{ title: `Assigned to ${assignee}` },
		h("span.clip", `for ${assignee}`),
	);
}

/** What needs attention on a task. @param {Card} card */
export const flags = (card) => [
	card.next && chip(".accent", "", "Next up"),
	card.question && chip(".amber", "question", "Question"),
	card.rework && chip(".red", "rework", "Rework"),
	card.human && chip(".violet", "person", "For a human"),
	waitingChip(card),
	card.shelved &&
		chip("", "clock", [
			"Waits with ",
			linked(card.shelved, refOf(card).session),
		]),
	card.unprepared && chip("", "lock", "Needs set-up"),
	dueChip(card),
	card.deferred && chip("", "clock", `From ${day(card.deferred)}`),
];

/** @param {Card} card @param {boolean} movable @returns {Props} */
function itemProps(card, movable) {
	const ref = refOf(card);
	return {
		key: taskAt(ref),
		"data-item": movable && ref.id,
		"data-session": ref.session,
		"data-status": card.status,
		"data-sprint": card.sprint,
		"data-holder": card.holder,
		"data-live": isAtWork(card),
		"data-open": is(card, { id: route.task, session: route.session }),
		onclick: (event, item) => {
			if (closest(event.target, "a")) return;
			item.querySelector("a")?.focus();
			go({ session: ref.session, task: ref.id });
		},
	};
}

/** A click with Shift selects a card, and so does any click while cards are being selected.
 * @param {Ref} ref @param {Props} props @returns {Props} */
const selectable = (ref, props) => ({
	...props,
	"data-selected": isSelected(ref),
	onclick: (event, item) => {
		if (!isSelecting() && !event.shiftKey) return props.onclick?.(event, item);
		if (!closest(event.target, "input")) event.preventDefault();
		toggleSelected(ref);
	},
});

/** Its click goes on to the card. The keyboard has x, so it is no stop for Tab. @param {Card} card */
const tickBox = (card) =>
	h("input", {
		type: "checkbox",
		checked: isSelected(refOf(card)),
		"aria-label": `Select ${card.title}`,
		tabindex: -1,
	});

/** @param {string} title @param {string} shape @param {Child} text */
const fact = (title, shape, text) =>
	h("span.fact", { title }, icon(shape), text);

/** @param {Card} card */
const pointsFact = ({ points }) => points && h("span.fact", `${points} pt`);

/** @param {Card} card @param {number} commits */
function footer(card, commits) {
	const byHand = card.createdBy === "manual";
	const creator = h(
		"span.fact.grow",
		{ title: "Who created it" },
		icon(byHand ? "person" : "agent"),
		h("span.clip", byHand ? "by hand" : `by ${card.createdBy}`),
	);
	return h(
		"div.meta",
		creator,
		pointsFact(card),
		card.criteria &&
			fact("Criteria met", "check", `${card.met ?? 0}/${card.criteria}`),
		commits > 0 && fact("Commits", "commit", commits),
		card.notes && fact("Notes", "note", card.notes),
	);
}

/** @param {Card} card @param {number} commits */
function describe(card, commits) {
	const ref = refOf(card);
	const link = {
		href: taskHref(ref),
		id: `card ${taskAt(ref)}`,
		dir: "auto",
		title: card.title.length > shortTitle && card.title,
	};
	const chips = [
		priorityChip(card),
		flags(card),
		epicChip(card),
		card.session && chip("", "folder", card.session),
		typeChip(card),
		card.tags?.map(tagChip),
	];
	return h(
		"li.card",
		selectable(ref, itemProps(card, true)),
		h(
			"div.meta",
			isSelecting() && tickBox(card),
			h("span.id.clip", card.id),
			worker(card),
		),
		h("a.title", link, card.title),
		card.dropped && h("p.reason.muted", linked(card.dropped, ref.session)),
		h("div.chips", chips),
		footer(card, commits),
	);
}

/** Each card as last described, with what else went into that.
 * @type {WeakMap<Card, {circumstances: string, description: Child}>} */
const described = new WeakMap();

/** A card that has not changed costs nothing to draw, which keeps typing quick.
 * @param {Card} card @param {number} commits how many cite it */
export function cardView(card, commits) {
	const circumstances = [
		route.session,
		route.view,
		route.all,
		route.task,
		commits,
		isSelecting(),
		isSelected(refOf(card)),
	].join("/");
	const last = described.get(card);
	if (last?.circumstances === circumstances) return last.description;
	const description = describe(card, commits);
	described.set(card, { circumstances, description });
	return description;
}

/** @param {string} status */
export const statusIcon = (status) =>
	h(
		"span.fact",
		{ role: "img", "aria-label": status, title: status },
		icon(status),
	);

/** @param {Card} card @param {boolean} [movable] */
export function rowView(card, movable = false) {
	const link = { href: taskHref(refOf(card)), id: movable && `row ${card.id}` };
	return h(
		"li.line",
		itemProps(card, movable),
		statusIcon(card.status),
		h("span.id.wide.clip", card.id),
		h("a.title.clip.grow", link, card.title),
		movable &&
			h("span.row.wide", epicChip(card), priorityChip(card), worker(card)),
		pointsFact(card),
	);
}
