// One entry of a board's history.
import { at } from "../lib/boards.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { markdown } from "../lib/markdown.js";
import { avatar, button, chip } from "../lib/parts.js";
import { route, taskHref } from "../lib/route.js";
import { ago, capital, linked } from "../lib/text.js";
import { wordDiff } from "../lib/wordiff.js";
import { undoable } from "../lib/write.js";

const mostTasks = 8;
/** A text that is longer, or has several lines, shows as a diff. */
const shortText = 60;
/** A note starts with its time and author, which its entry shows already. */
const noteStamp = /^\[\d{4}-[^\]]*\] /;

/** Operations whose own names say little to a reader. @type {Record<string, string | undefined>} */
const deeds = {
	next: "claim",
	create_many: "create",
	update_many: "update",
	reject: "request changes",
	check: "tick",
};

/** @param {Entry} entry */
const undo = ({ id }) =>
	undoable("Undone", "POST", at(route.session, "undo"), { entry: id });

/** Undo by a task's id takes back its removal, whoever made it. @param {Task} task */
const restore = ({ id }) =>
	undoable(`Restored ${id}`, "POST", at(route.session, "undo"), { id });

/** @param {Task} task @param {boolean} gone */
function readDeleted(task, gone) {
	const {
		id,
		title,
		status,
		tags = [],
		description,
		criteria = [],
		notes = [],
	} = task;
	const restoreAndClose = async () => {
		if (await restore(task)) closeDialog();
	};
	openDialog(title, () => [
		h(
			"div.chips",
			h("span.id", id),
			[status, ...tags].map((label) => chip("", "", label)),
		),
		description && markdown(description),
		h(
			"ul",
			criteria.map(({ text, done }) => h("li", done ? "☑ " : "☐ ", text)),
		),
		h(
			"ul.stack",
			notes.map((note) => h("li.remark.typed", note)),
		),
		gone && h("div.row.end", button("Restore", restoreAndClose, ".primary")),
	]);
}

/** The text of a value that is one, or of a record that has one. @param {unknown} value */
function textIn(value) {
	if (typeof value === "string") return value;
	const { text } = /** @type {{text?: unknown}} */ (value ?? {});
	return typeof text === "string" ? text : undefined;
}

/** A text that is new or erased is compared with none, so that it can be read whole. @param {Change} change */
function textsOf({ old, new: now, added }) {
	if (Array.isArray(added))
		return added.length === 1
			? ["", textIn(added[0])?.replace(noteStamp, "")]
			: [];
	return [old, now].map((value) => (value === undefined ? "" : textIn(value)));
}

/** @param {Change} change @param {string} label */
function diffOf(change, label) {
	if (!change.field) return null;
	const [before, after] = textsOf(change);
	if (before === undefined || after === undefined || before === after)
		return null;
	const isLong = [before, after].some(
		(text) => text.length > shortText || text.includes("\n"),
	);
	return (
		isLong && h("div", h("span.muted", `${label}:`), wordDiff(before, after))
	);
}

/** Comparing is done once for each change. @type {WeakMap<Change, Child>} */
const diffs = new WeakMap();

/** @param {Change} change @param {string} label */
function rememberedDiff(change, label) {
	if (!diffs.has(change)) diffs.set(change, diffOf(change, label));
	return diffs.get(change);
}

/** @param {Task} task @param {boolean} gone */
const deletedView = (task, gone) =>
	h(
		"div.row.wrap",
		h("span", h("span.title", task.title), h("span.muted", " removed")),
		button("Read", () => readDeleted(task, gone), ".quiet"),
		gone && button("Restore", () => restore(task), ".quiet"),
	);

/** What an entry did to one task, or with no id to the board. @param {Entry} entry @param {string} id @param {boolean} named */
function taskChanges({ changes, told, labels, lines }, id, named) {
	const title = lines.find((line) => line.task === id)?.title;
	const phrases = [];
	const long = [];
	for (const [i, change] of changes.entries()) {
		if ((change.task ?? "") !== id || !told[i]) continue;
		if (!change.field && !change.new)
			return deletedView(/** @type {Task} */ (change.old), !title);
		const diff = rememberedDiff(change, labels[i]);
		if (diff) long.push(diff);
		else phrases.push(told[i] === `added: ${title}` ? "added" : told[i]);
	}
	if (!phrases.length && !long.length) return null;
	const link = named &&
		id && [
			h(
				"a.title",
				{ href: taskHref({ session: route.session, id }) },
				title ?? id,
			),
			" ",
		];
	return [h("p", link, h("span.muted", linked(phrases.join("; ")))), long];
}

/** @param {Entry} entry @param {{named: boolean, undone: boolean}} how named says which task each line is about */
export function entryView(entry, { named, undone }) {
	const { id, by, op, changes, about } = entry;
	const ids = [...new Set(changes.map((change) => change.task ?? ""))];
	// In one task's history an entry may have changed others too, which Undo would take back unseen.
	const canUndo = named && changes.length > 0 && !undone;
	const head = h(
		"div.meta",
		h("strong", by),
		h("span.grow", deeds[op] ?? op.replaceAll("_", " ")),
		undone && chip("", "", "Undone"),
		canUndo && h("button.button.quiet", { onclick: () => undo(entry) }, "Undo"),
		ago(entry.at),
	);
	const body = ids
		.slice(0, mostTasks)
		.map((task) => taskChanges(entry, task, named));
	const rest = ids.length > mostTasks && h("p.muted", "and more");
	return h(
		"li.event",
		{ key: id },
		avatar(by),
		h("div.grow", head, about && h("p.muted", capital(about)), body, rest),
	);
}
