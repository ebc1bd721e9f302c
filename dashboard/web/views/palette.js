// Ctrl-K: jump to a session, a view or a task, with tasks in the order that recall ranks them.
import { at } from "../lib/boards.js";
import { read, steadily } from "../lib/cache.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { composing, h, redraw } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { withQuery } from "../lib/request.js";
import { go, route } from "../lib/route.js";
import { refOf, sessions } from "./data.js";
import { places } from "./places.js";

/** @typedef {{shape: string, label: string, detail: string, place: Partial<Route>}} Choice */

const mostHits = 12;

let query = "";
let selected = 0;

/** @typedef {{tasks: Hit[], closest?: Hit[]}} Found */

/** @type {(path: string) => Resource<Found>} */
const readRecalled = steadily();
/** @type {(path: string) => Resource<Found>} */
const readSuggested = steadily();
const recallPath = () =>
	withQuery(at(route.session, "recall"), {
		context: query.trim(),
		limit: mostHits,
		all: true,
	});
const suggestPath = () =>
	withQuery(at(route.session, "suggest"), { text: query.trim() });

/** The searches for what is typed now. */
const searches = () =>
	query.trim() ? [read(recallPath()), read(suggestPath())] : [];

/** @param {string} text */
const matches = (text) =>
	text.toLowerCase().includes(query.trim().toLowerCase());

/** @param {Hit} task @returns {Choice} */
function taskChoice(task) {
	const { session, id } = refOf(task);
	const detail = session === route.session ? id : `${session}/${id}`;
	return {
		shape: task.status,
		label: task.title,
		detail,
		place: { session, task: id },
	};
}

/** The tasks whose id was typed, and then the others in recall's order. Recall wants whole words, so a title that
 * fits a word still being typed goes before its hits. */
function foundTasks() {
	if (!query.trim()) return { named: [], others: [] };
	const recalled = readRecalled(recallPath()).data;
	const suggested = readSuggested(suggestPath()).data?.tasks ?? [];
	const begun = suggested.every(({ partial }) => partial) ? suggested : [];
	return {
		named: suggested.filter(({ exact }) => exact),
		others: [
			...begun,
			...(recalled?.tasks ?? []),
			...suggested,
			...(recalled?.closest ?? []),
		],
	};
}

/** @param {Choice} choice */
const keyOf = ({ detail, label }) => `${detail} ${label}`;

/** @returns {Choice[]} */
function choices() {
	const names = sessions().data?.sessions.map(({ name }) => name) ?? [];
	const sessionChoices = names.filter(matches).map((session) => ({
		shape: "folder",
		label: session,
		detail: "Board",
		place: { session, task: "", all: "" },
	}));
	const fittingPlaces = places.filter(({ label, holds = [] }) =>
		[label, ...holds].some(matches),
	);
	const viewChoices = fittingPlaces.map(({ view, label, shape }) => ({
		shape,
		label,
		detail: "View",
		place: { view, task: "", all: "" },
	}));

	const { named, others } = foundTasks();
	const every = [
		...named.map(taskChoice),
		...sessionChoices,
		...viewChoices,
		...others.map(taskChoice),
	];
	return [...new Map(every.map((choice) => [keyOf(choice), choice])).values()];
}

/** @param {Choice} choice */
function choose({ place }) {
	closeDialog();
	go(place);
}

/** Enter can come before the hits. */
async function chooseSelected() {
	await Promise.all(searches().map(({ loading }) => loading));
	const choice = choices()[selected];
	if (choice) choose(choice);
}

/** @param {number} step */
function moveSelection(step) {
	const count = choices().length;
	if (!count) return;
	selected = (selected + step + count) % count;
	document
		.getElementById(`choice-${selected}`)
		?.scrollIntoView({ block: "nearest" });
	redraw();
}

/** @type {Record<string, (() => unknown) | undefined>} */
const keyActions = {
	ArrowDown: () => moveSelection(1),
	ArrowUp: () => moveSelection(-1),
	Enter: chooseSelected,
};

/** @param {KeyboardEvent} event */
function onkeydown(event) {
	const action = keyActions[event.key];
	if (!action || composing(event)) return;
	event.preventDefault();
	action();
}

/** @param {string} text */
function setQuery(text) {
	query = text;
	selected = 0;
	redraw();
}

/** @param {Choice} choice @param {number} i */
function choiceView(choice, i) {
	const props = {
		key: keyOf(choice),
		id: `choice-${i}`,
		role: "option",
		"aria-selected": String(i === selected),
		onclick: () => choose(choice),
	};
	return h(
		"li.line",
		props,
		icon(choice.shape),
		h("span.clip.grow", choice.label),
		h("span.id.clip", choice.detail),
	);
}

/** "Nothing found" is said only once the server has said so. @param {Choice[]} list */
function searchState(list) {
	const error = searches().find((search) => search.error)?.error;
	const answered = searches().every(({ data }) => data);
	if (error)
		return h(
			"p.vacant.red",
			{ role: "alert" },
			`Tasks cannot be searched. ${error.message}`,
		);
	return (
		!list.length && h("p.vacant", answered ? "Nothing found" : "Searching…")
	);
}

function paletteView() {
	const list = choices();
	selected = Math.max(0, Math.min(selected, list.length - 1));
	const box = h("input", {
		role: "combobox",
		"aria-label": "Search tasks and boards",
		"aria-expanded": String(list.length > 0),
		"aria-controls": "choices",
		"aria-activedescendant": list.length > 0 && `choice-${selected}`,
		placeholder: "Search tasks, notes and boards…",
		value: query,
		oninput: (_, { value }) => setQuery(value),
		onkeydown,
	});
	const listProps = { id: "choices", role: "listbox", "aria-label": "Results" };
	return [
		box,
		list.length > 0 && h("ul.scroll", listProps, list.map(choiceView)),
		searchState(list),
	];
}

export function openPalette() {
	setQuery("");
	openDialog("Jump to", paletteView, ".palette");
}
