// The list of keyboard shortcuts.
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";

const shortcuts = [
	["n", "New task"],
	["/", "Filter by text, #tag or @name"],
	["Ctrl K", "Jump to a task or board (⌘K on a Mac)"],
	["1 2 3 4", "Show only To Do, In Progress, Blocked or Done"],
	["← ↑ ↓ →", "Go from task to task"],
	["Space", "Pick a task up, move it with the arrows, drop it"],
	["x", "Select a task, to change several at once"],
	["Ctrl Enter", "Save a description, note or answer"],
	["r", "Refresh"],
	["Esc", "Close, or clear the filter"],
	["?", "Show this list"],
];

/** @param {string[]} shortcut */
function shortcutView([keys, effect]) {
	const caps = keys.split(" ").map((key) => h("kbd", key));
	return [h("dt", effect), h("dd", caps)];
}

export function showKeys() {
	openDialog("Keyboard shortcuts", () =>
		h("dl.keys", shortcuts.map(shortcutView)),
	);
}
