// The session's rules and the user's settings, drawn from the server's own list of them.
import { at } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { editor } from "../lib/editor.js";
import { openForm } from "../lib/form.js";
import { iconButton } from "../lib/icons.js";
import { button, filePicker, loaded, section } from "../lib/parts.js";
import { route } from "../lib/route.js";
import { ago, capital } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { undoable } from "../lib/write.js";
import { columnsView } from "./columns.js";
import { changeSetting, config, recordsOf } from "./config.js";
import { notifyChoice } from "./notify.js";
import {
	chooseRemote,
	removeRemote,
	sharedBy,
	sync,
	syncState,
} from "./sync.js";

/** @param {string} key */
function labelOf(key) {
	if (key === "wipLimit") return "Work in progress limit";
	return capital(key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

/** The rules that are lists of records. The first field names a record.
 * @type {Record<string, {action: string, fields: FormField[]}>} */
const recordLists = {
	checks: {
		action: "Add check",
		fields: [
			{ name: "run", label: "Command", required: true, hint: "make test" },
			{
				name: "paths",
				label: "Only when these paths change",
				hint: "src/**, go.mod",
			},
		],
	},
	glossary: {
		action: "Add word",
		fields: [
			{ name: "name", label: "Word to use", required: true },
			{
				name: "avoid",
				label: "Words to avoid",
				required: true,
				hint: "Separated by commas",
			},
		],
	},
};

/** @param {string} key */
function addRecord(key) {
	const { fields } = recordLists[key];
	const form = {
		title: `Add to ${key}`,
		subject: at(route.session, "config"),
		action: "Add",
		fields,
	};
	openForm(form, (record) =>
		changeSetting(key, (now) => [...recordsOf(now, key), record]),
	);
}

/** Undo puts this one record back, whatever has become of the others. @param {string} key @param {Args} record @param {string} name */
async function removeRecord(key, record, name) {
	const board = at(route.session);
	/** @param {Args} other */
	const differs = (other) => JSON.stringify(other) !== JSON.stringify(record);
	const removed = await changeSetting(key, (now) =>
		recordsOf(now, key).filter(differs),
	);
	const undo = () =>
		changeSetting(key, (now) => [...recordsOf(now, key), record], board);
	if (removed) toast(`Removed ${name}`, { undo });
}

/** @param {string} key @param {Args} record */
function recordRow(key, record) {
	const [main, detail] = recordLists[key].fields;
	const name = String(record[main.name]);
	const details = [record[detail.name] ?? []].flat().join(", ");
	return h(
		"div.row",
		{ key: name },
		h("span.grow", h("code", name), " ", h("span.muted", details)),
		iconButton("close", `Remove ${name}`, () =>
			removeRecord(key, record, name),
		),
	);
}

/** @param {File[]} files */
function importGlossary([file]) {
	if (file)
		undoable(
			`Imported ${file.name}`,
			"POST",
			at(route.session, "glossary"),
			file,
		);
}

/** @param {Setting} setting */
function recordsControl({ key, value = [] }) {
	const rows = /** @type {Args[]} */ (value).map((record) =>
		recordRow(key, record),
	);
	const importer =
		key === "glossary" &&
		filePicker("Import Markdown", importGlossary, { multiple: false });
	const adder = button(recordLists[key].action, () => addRecord(key));
	return h("div.stack", rows, h("div.row.end", importer, adder));
}

/** @param {Setting} setting @param {string} id */
function control(setting, id) {
	const { key, kind, value } = setting;
	if (key in recordLists) return recordsControl(setting);
	if (kind === "boolean") {
		const onByDefault = setting.help.endsWith("(default true)");
		return h("input.switch", {
			id,
			type: "checkbox",
			role: "switch",
			checked: value ?? onByDefault,
			onchange: (_, { checked }) => changeSetting(key, () => checked),
		});
	}
	const box = {
		key: id,
		label: labelOf(key),
		value,
		props: { placeholder: "Not set" },
	};
	return editor(box, (text) => changeSetting(key, () => text.trim()));
}

/** @param {string} key @param {Child} name @param {Child} about @param {Child} control */
const row = (key, name, about, control) =>
	h("div.setting", { key }, h("div", name, h("p.muted", about)), control);

/** @param {Setting} setting */
function settingView(setting) {
	const { key, help, rule } = setting;
	const id = rule ? at(route.session, "config", key) : `setting ${key}`;
	return row(
		key,
		h("label", { for: id }, labelOf(key)),
		capital(help),
		control(setting, id),
	);
}

/** @param {SyncState} state */
function syncNotes({ error, refusal, notice, noticedAt }) {
	const readOnly =
		"This machine may only read the team's board, so changes made here stay here.";
	return [
		error && h("p.note.red", error),
		refusal &&
			h("p.note.amber", `${readOnly} The push was refused: ${refusal}`),
		notice && h("p.note.amber.typed", ago(noticedAt), `: ${notice}`),
	];
}

/** @param {SyncState} state */
function sharedRow(state) {
	const { session, remote = "", succeeded } = state;
	const about = [
		`${sharedBy(state)}. Through ${remote}`,
		succeeded && [", last synced ", ago(succeeded)],
		syncNotes(state),
	];
	return row(remote, `Board ${session}`, about, null);
}

/** A sync covers every shared board, so there is one button for all that they hold back. @param {SyncState[]} shared */
function heldRow(shared) {
	const held = shared.filter(({ trouble }) => trouble === "held");
	if (!held.length) return null;
	const names = held.map(({ session }) => session).join(", ");
	const about = `Text in ${names} looks like a secret. Once sent, it stays in git's history.`;
	const send = button("Send anyway", () => sync({ sendHeld: true }));
	return row("held", "Held back", about, h("div.row.end", send));
}

function sharedBoards() {
	const { shared } = syncState();
	return (
		shared && group("Shared boards", [shared.map(sharedRow), heldRow(shared)])
	);
}

function otherMachines() {
	const state = syncState();
	const { remote } = state;
	const about = [remote ?? "No remote yet", syncNotes(state)];
	const remoteTools = h(
		"div.row.end",
		remote && button("Remove remote", removeRemote, ".quiet"),
		button("Set remote", chooseRemote),
	);
	const captureLink = h(
		"div.row.end",
		h("a.button", { href: "/capture" }, "Open"),
	);
	return [
		row("sync", "Sync", about, remoteTools),
		row(
			"capture",
			"Capture",
			"A page for jotting bugs and ideas on a phone",
			captureLink,
		),
	];
}

/** @param {string} title @param {Child} rows */
const group = (title, rows) => section(title, null, h("div.box.rows", rows));

export const settingsView = () =>
	loaded(config(), ({ settings, columns }) => {
		const personal = settings.filter(
			({ rule, key }) => !rule && key !== "columns",
		);
		const rules = settings.filter(({ rule }) => rule);
		return [
			sharedBoards(),
			group("For every board", personal.map(settingView)),
			section("Columns", null, columnsView(columns)),
			group(`Rules of ${route.session}`, rules.map(settingView)),
			section("This browser", null, h("div.box", notifyChoice())),
			group("Other machines", otherMachines()),
		];
	});
