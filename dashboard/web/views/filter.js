// The board's filter, which the server applies to the whole board.
import { at } from "../lib/boards.js";
import { steadily } from "../lib/cache.js";
import { h, redraw } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { button, select } from "../lib/parts.js";
import { route } from "../lib/route.js";
import { cardsPath } from "./data.js";
import { isSelecting, startSelecting, stopSelecting } from "./selection.js";

const unset = { text: "", tag: "", assignee: "", column: "" };
export const filter = { ...unset };
const mostChoices = 300;

/** @param {Partial<typeof unset>} change */
function setFilter(change) {
	Object.assign(filter, change);
	redraw();
}

export const clearFilter = () => setFilter(unset);

/** Shows only this column, or all again. @param {string} id */
export const toggleColumn = (id) =>
	setFilter({ column: filter.column === id ? "" : id });

export const isFiltering = () =>
	Boolean(filter.text.trim() || filter.tag || filter.assignee);

/** A word that is no whole tag or name matches all that start with it, so that @codex finds codex-kmr4.
 * @param {string} word @param {string[]} known */
function wholeOrStart(word, known) {
	const isWhole = known.some(
		(other) => other.toLowerCase() === word.toLowerCase(),
	);
	return isWhole ? word : `${word}*`;
}

/** A # before a digit is an imported task's number. */
const tagMark = /^(tag:|#(?!\d))/;
const nameMark = /^(assignee:|@)/;

/** @param {Board} whole */
function query(whole) {
	const tags = [filter.tag];
	const words = [];
	let { assignee } = filter;
	for (const word of filter.text.split(/\s+/)) {
		if (tagMark.test(word)) {
			const tag = word.replace(tagMark, "");
			if (tag) tags.push(wholeOrStart(tag, whole.tags));
		} else if (nameMark.test(word)) {
			const name = word.replace(nameMark, "");
			if (name) assignee = wholeOrStart(name, whole.names);
		} else {
			words.push(word);
		}
	}
	return {
		query: words.join(" ").trim(),
		tag: tags.filter(Boolean).join(","),
		assignee,
	};
}

/** @type {(path: string) => Resource<Board>} */
const readFiltered = steadily();
/** The board that the filter was set on. */
let filteredBoard = "";

/** @param {Board} whole */
export function filtered(whole) {
	const shown = route.all || at(route.session);
	if (filteredBoard && filteredBoard !== shown) {
		Object.assign(filter, unset);
		stopSelecting();
	}
	filteredBoard = shown;
	return readFiltered(cardsPath(query(whole)));
}

/** @param {"tag" | "assignee"} name @param {string} any what its empty choice says @param {string[]} values */
const choice = (name, any, values) =>
	select([["", any], ...values.slice(0, mostChoices)], filter[name], {
		"aria-label": `Filter by ${name}`,
		onchange: (_, { value }) => setFilter({ [name]: value }),
	});

/** @param {Board} whole */
export function filterBar(whole) {
	const box = h("input", {
		id: "filter",
		type: "search",
		"aria-label": "Filter tasks",
		placeholder: "Filter by text, #tag or @name",
		autocomplete: "off",
		value: filter.text,
		oninput: (_, { value }) => setFilter({ text: value }),
	});
	const only = whole.columns.find((column) => column.id === filter.column);
	return h(
		"div.toolbar",
		{ role: "search" },
		h("div.search", icon("filter"), box, h("kbd.wide", "/")),
		choice("tag", "Any tag", whole.tags),
		choice("assignee", "Anyone", whole.names),
		only && h("span.chip.accent", `Only ${only.label}`),
		(isFiltering() || filter.column) && button("Clear", clearFilter, ".quiet"),
		h(
			"span.last",
			iconButton(
				"select",
				"Select tasks",
				isSelecting() ? stopSelecting : startSelecting,
				{ "aria-pressed": String(isSelecting()) },
			),
		),
	);
}
