// Who changed what, for a session or for one task.
import { at, taskAt } from "../lib/boards.js";
import { steadily } from "../lib/cache.js";
import { h, redraw } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { empty, lengthOf, loaded, more, select } from "../lib/parts.js";
import { Unanswered, withQuery } from "../lib/request.js";
import { route } from "../lib/route.js";
import { day } from "../lib/text.js";
import { board } from "./data.js";
import { entryView } from "./entry.js";

/** @typedef {{entries: Entry[]}} Log */

/** The ids of the entries that a later one took back, unless that was taken back too. @param {Entry[]} entries newest first */
function undoneIn(entries) {
	const undone = new Set();
	for (const { id, undoes } of entries) {
		if (undoes && !undone.has(id)) undone.add(undoes);
	}
	return undone;
}

/** One more than is shown tells whether there are more. @param {string} path @param {Args} [query] */
const pageOf = (path, query) =>
	withQuery(path, { ...query, limit: lengthOf(path) + 1 });

/** @type {(path: string) => Resource<Log>} */
const readTaskLog = steadily();

/** @param {Ref} ref */
export function taskHistory(ref) {
	const path = taskAt(ref, "log");
	return loaded(readTaskLog(pageOf(path)), ({ entries }) => {
		const undone = undoneIn(entries);
		const shown = entries.slice(0, lengthOf(path));
		const rows = shown.map((entry) =>
			entryView(entry, { named: false, undone: undone.has(entry.id) }),
		);
		return [h("ul", rows), more(path, entries.length)];
	});
}

const unset = { board: "", task: "", by: "" };
const filter = { ...unset };
/** Everyone who has been seen in this board's log. @type {Set<string>} */
const authors = new Set();

/** @param {Partial<typeof unset>} change */
function setFilter(change) {
	Object.assign(filter, change);
	redraw();
}

/** @type {(path: string) => Resource<{tasks: Hit[]}>} */
const readSuggested = steadily();

/** The task that the typed id or title fits best. A removed one is found by its id. */
function chosenTask() {
	const text = filter.task.trim();
	if (!text) return { id: "" };
	const { data } = readSuggested(
		withQuery(at(route.session, "suggest"), { text }),
	);
	const hit = data?.tasks.find(({ session }) => session === route.session);
	return hit ?? { id: data ? text : "" };
}

/** @param {{id: string, title?: string}} task */
function filterBar({ id, title }) {
	const box = h("input", {
		type: "search",
		"aria-label": "Filter by task",
		placeholder: "A task's id or title",
		value: filter.task,
		oninput: (_, { value }) => setFilter({ task: value }),
	});
	const names = [
		...new Set([...authors, ...(board().data?.names ?? [])]),
	].sort();
	const author = select([["", "Anyone"], ...names], filter.by, {
		"aria-label": "Filter by agent",
		onchange: (_, { value }) => setFilter({ by: value }),
	});
	const found = title && h("span.muted.clip", `${id} ${title}`);
	return h(
		"div.row.wrap",
		{ role: "search" },
		h("div.search", icon("filter"), box),
		author,
		found,
	);
}

/** @param {Entry[]} entries @param {string} path */
function daysView(entries, path) {
	const undone = undoneIn(entries);
	/** @type {Map<string, Child[]>} */
	const days = new Map();
	for (const entry of entries.slice(0, lengthOf(path))) {
		const rows = days.get(day(entry.at)) ?? [];
		rows.push(entryView(entry, { named: true, undone: undone.has(entry.id) }));
		days.set(day(entry.at), rows);
	}
	const lists = [...days].map(([name, rows]) =>
		h("div.stack", { key: name }, h("h2.muted", name), h("ul", rows)),
	);
	return [lists, more(path, entries.length)];
}

function nothing() {
	if (filter.task || filter.by) return h("p.vacant", "No matches");
	return empty(
		"activity",
		"No history yet",
		h("p", "Every change, by you or by an agent, is listed here."),
	);
}

/** @type {(path: string) => Resource<Log>} */
const readLog = steadily();

export function activityView() {
	const path = at(route.session, "log");
	if (filter.board !== path) {
		Object.assign(filter, unset, { board: path });
		authors.clear();
	}
	const task = chosenTask();
	const log = readLog(pageOf(path, { id: task.id, by: filter.by }));
	for (const { by } of log.data?.entries ?? []) authors.add(by);
	const refused = log.error && !(log.error instanceof Unanswered);
	if (refused && filter.task)
		return [
			filterBar(task),
			h(
				"p.vacant",
				"No task has that id or title. A removed one is found by its id.",
			),
		];
	return [
		filterBar(task),
		loaded(log, ({ entries }) =>
			entries.length ? daysView(entries, path) : nothing(),
		),
	];
}
