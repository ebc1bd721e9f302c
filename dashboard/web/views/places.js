// The views that the sidebar and Ctrl-K lead to.
import { route } from "../lib/route.js";

/** view is its name in the address, and all tells whether it can show every project at once.
 * holds has the names of its parts, which lead to it too.
 * @typedef {{view: string, label: string, shape: string, all?: boolean, holds?: string[]}} Place */

/** @type {Place[]} */
export const places = [
	{ view: "", label: "Board", shape: "board", all: true },
	{ view: "inbox", label: "Inbox", shape: "inbox", all: true },
	{
		view: "away",
		label: "While you were away",
		shape: "sun",
		all: true,
		holds: ["digest"],
	},
	{ view: "plan", label: "Plan", shape: "plan" },
	{
		view: "activity",
		label: "History",
		shape: "activity",
		holds: ["activity"],
	},
	{
		view: "memory",
		label: "Memory",
		shape: "memory",
		holds: ["brief", "decisions", "facts"],
	},
	{ view: "exchange", label: "Import and export", shape: "exchange" },
	{ view: "settings", label: "Settings", shape: "settings" },
];

export function currentPlace() {
	const named = places.find(
		({ view, holds }) => view === route.view || holds?.includes(route.view),
	);
	return named ?? places[0];
}

/** The way to a place from what is on screen. @param {Place} place @returns {Partial<Route>} */
export const routeTo = ({ view, all }) => ({
	view,
	task: "",
	all: all ? route.all : "",
});
