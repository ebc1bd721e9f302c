// Making, renaming and removing sessions.
import { at, atName } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { openForm } from "../lib/form.js";
import { icon, iconButton } from "../lib/icons.js";
import { button } from "../lib/parts.js";
import { go, route } from "../lib/route.js";
import { toast } from "../lib/toast.js";
import { write } from "../lib/write.js";

export function newSession() {
	const subject = "/api/sessions";
	const fields = [{ name: "name", label: "Name", required: true }];
	openForm(
		{ title: "New board", subject, action: "Create board", fields },
		async ({ name }) => {
			const made = await write("POST", subject, { name });
			if (made) go({ session: made.session, all: "", view: "", task: "" });
			return made;
		},
	);
}

function renameSession() {
	const { session } = route;
	const subject = at(session);
	const fields = [
		{ name: "to", label: "Name", value: session, required: true },
	];
	openForm(
		{ title: "Rename board", subject, action: "Rename", fields },
		async ({ to }) => {
			const renamed = await write("PATCH", subject, { to });
			if (renamed && route.session === session)
				go({ session: renamed.session }, { replace: true });
			return renamed;
		},
	);
}

function removeSession() {
	const { session } = route;
	const subject = at(session);
	const undo = async () => {
		const restored = await write("POST", atName(session, "restore"));
		if (restored) go({ session });
		return restored;
	};
	const about =
		"Its tasks leave the board. A copy is kept on this machine, so you can bring it back.";
	const form = {
		title: `Remove ${session}`,
		subject,
		action: "Remove",
		fields: [],
		about,
		danger: true,
	};
	openForm(form, async () => {
		if (!(await write("DELETE", subject))) return false;
		go({ session: "", view: "", task: "" });
		toast(`Removed board ${session}`, { undo });
		return true;
	});
}

async function switchSession() {
	const { session } = route;
	if (await write("POST", at(session, "switch")))
		toast(`Work outside any project now goes to ${session}`);
}

/** The menu of the session on screen. */
export function sessionMenu() {
	const id = "session-menu";
	/** @param {string} shape @param {string} label @param {() => unknown} act */
	const item = (shape, label, act) =>
		button([icon(shape), label], act, ".quiet");
	return [
		iconButton("down", "Board actions", () => {}, { popovertarget: id }),
		h(
			"div.menu",
			{ id, popover: "auto", onclick: (_, menu) => menu.hidePopover() },
			item("edit", "Rename board", renameSession),
			item("agent", "Switch to it outside projects", switchSession),
			item("trash", "Remove board", removeSession),
		),
	];
}
