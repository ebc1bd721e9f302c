// The settings of the board's columns.
import { composer } from "../lib/composer.js";
import { h } from "../lib/dom.js";
import { editor } from "../lib/editor.js";
import { icon, iconButton } from "../lib/icons.js";
import { checkbox } from "../lib/parts.js";
import { toast } from "../lib/toast.js";
import { changeSetting, recordsOf } from "./config.js";

const builtIn = [
	"backlog",
	"todo",
	"in-progress",
	"blocked",
	"review",
	"done",
	"dropped",
];

/** Changes the list of columns, in which each keeps whatever else its record holds. @param {(list: Args[]) => Args[]} change */
const changeColumns = (change) =>
	changeSetting("columns", (now) => {
		const records = recordsOf(now, "columns");
		const list = now.columns.map(({ id, label, hidden }) => {
			const record = records.find((other) => other.id === id);
			return { ...record, id, label, hidden };
		});
		return change(list);
	});

/** @param {Args[]} list @param {string} id */
const placeIn = (list, id) => list.findIndex((column) => column.id === id);

/** @param {string} id @param {Args} change */
const setColumn = (id, change) =>
	changeColumns((list) =>
		list.map((column) =>
			column.id === id ? { ...column, ...change } : column,
		),
	);

/** @param {string} id @param {number} step */
const moveColumn = (id, step) =>
	changeColumns((list) => {
		const from = placeIn(list, id);
		const to = from + step;
		return list[to] ? list.with(from, list[to]).with(to, list[from]) : list;
	});

/** Settings have no history, so Undo puts the record back itself. @param {Column} column */
async function removeColumn({ id, label }) {
	let place = 0;
	/** @type {Args} */
	let record = {};
	const removed = await changeColumns((list) => {
		place = placeIn(list, id);
		record = list[place];
		return list.filter((column) => column !== record);
	});
	// A column that holds tasks is still listed after its removal.
	const undo = () =>
		changeColumns((list) =>
			list.filter((column) => column.id !== id).toSpliced(place, 0, record),
		);
	if (removed) toast(`Removed column ${label}`, { undo });
}

/** A new column goes before Done. @param {string} label */
function addColumn(label) {
	const id = label.toLowerCase().replace(/\s+/g, "-");
	return changeColumns((list) =>
		list.toSpliced(placeIn(list, "done"), 0, { id, label }),
	);
}

/** @param {Column} column @param {number} place @param {Column[]} columns */
function columnRow(column, place, columns) {
	const { id, label, hidden } = column;
	/** @param {string} text */
	const relabel = async (text) => {
		const saved = await setColumn(id, { label: text.trim() });
		return saved && { value: text.trim() };
	};
	const isLast = place === columns.length - 1;
	return h(
		"li.row",
		{ key: id },
		icon(id),
		editor(
			{ key: `column ${id}`, label: `Label of ${id}`, value: label },
			relabel,
		),
		checkbox(["Hide", h("span.unseen", ` ${label}`)], hidden, (on) =>
			setColumn(id, { hidden: on }),
		),
		iconButton("up", `Move ${label} up`, () => moveColumn(id, -1), {
			disabled: place === 0,
		}),
		iconButton("down", `Move ${label} down`, () => moveColumn(id, 1), {
			disabled: isLast,
		}),
		iconButton("trash", `Remove ${label}`, () => removeColumn(column), {
			disabled: builtIn.includes(id),
		}),
	);
}

/** @param {Column[]} columns */
export const columnsView = (columns) =>
	h(
		"div.box.stack",
		h(
			"p.muted",
			"Backlog, Review, Dropped and your own columns appear on the board once they hold a task.",
		),
		h("ul.stack", columns.map(columnRow)),
		composer(
			{ key: "new column", label: "Add a column", action: "Add" },
			addColumn,
		),
	);
