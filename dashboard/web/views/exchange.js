// Import, with its dry run shown first, and export.
import { at } from "../lib/boards.js";
import { h, redraw } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { forgetFile, keepFile, keptFiles } from "../lib/files.js";
import {
	button,
	checkbox,
	filePicker,
	lengthOf,
	more,
	section,
} from "../lib/parts.js";
import { ask, messageOf, Unanswered, withQuery } from "../lib/request.js";
import { route } from "../lib/route.js";
import { undoable, write } from "../lib/write.js";

/**
 * @typedef {object} Import
 * @property {string} path of the import route of the board that it is for
 * @property {File} file
 * @property {"checking" | "checked" | "importing" | "imported"} step
 * @property {Summary[]} [summaries] one for each session that the file holds
 * @property {string} [error]
 */

/** @type {Import | undefined} */
let current;
let everySession = false;
/** The key under which the chosen file outlasts a reload. */
const key = "import";
let lookedForKept = false;

/** @param {Summary | {sessions: Summary[]}} result */
const summariesOf = (result) =>
	"sessions" in result ? result.sessions : [result];

/** @param {File[]} files */
export async function tryImport([file]) {
	if (!file) return;
	/** @type {Import} */
	const attempt = { path: at(route.session, "import"), file, step: "checking" };
	current = attempt;
	redraw();
	await keepFile({ key, file, importPath: attempt.path });
	try {
		const path = withQuery(attempt.path, { name: file.name, dryRun: true });
		attempt.summaries = summariesOf(await ask("POST", path, { body: file }));
	} catch (failure) {
		attempt.error = messageOf(failure);
		if (!(failure instanceof Unanswered)) forgetFile({ key });
	}
	attempt.step = "checked";
	redraw();
}

/** Checks again the file that was chosen for this board before a reload. */
async function resumeImport() {
	lookedForKept = true;
	const path = at(route.session, "import");
	const kept = (await keptFiles()).find(
		({ importPath }) => importPath === path,
	);
	if (kept && !current) tryImport([kept.file]);
}

/** Each session's import is an entry of its own, so only that of one has an Undo here. @param {Import} attempt */
async function confirmImport(attempt) {
	const { file, summaries = [] } = attempt;
	const path = withQuery(attempt.path, { name: file.name });
	const onlyHere = summaries.every(({ session }) => session === route.session);
	attempt.step = "importing";
	redraw();
	/** @type {Summary | {sessions: Summary[]} | undefined} */
	const result = await (onlyHere
		? undoable(`Imported ${file.name}`, "POST", path, file)
		: write("POST", path, file));
	if (result) {
		attempt.summaries = summariesOf(result);
		await forgetFile({ key });
	}
	attempt.step = result ? "imported" : "checked";
	redraw();
}

/** @param {string} label @param {string} session @param {string[]} [titles] */
function titleList(label, session, titles) {
	if (!titles) return null;
	const list = `import ${session} ${label}`;
	const rows = titles
		.slice(0, lengthOf(list))
		.map((title) => h("li.clip", { dir: "auto", title }, title));
	return h(
		"div",
		h("p.muted", label),
		h("ul", { "aria-label": label }, rows),
		more(list, titles.length),
	);
}

/** @param {Summary} summary @param {boolean} done */
function factsLine({ facts }, done) {
	if (!facts || !Object.values(facts).some(Boolean)) return null;
	const { added, replaced, unchanged } = facts;
	const counts = done
		? `added ${added}, replaced ${replaced} and left`
		: `would add ${added}, replace ${replaced} and leave`;
	return h("p", `Facts and decisions: ${counts} ${unchanged} unchanged.`);
}

/** @param {Summary} summary @param {boolean} done */
function summaryView(summary, done) {
	const { session, format, added, updated, unchanged } = summary;
	const { skipped, kept, warnings } = summary;
	const remarks = [
		...skipped.map(({ id, reason }) => `Skipped ${id}: ${reason}`),
		...kept.map(({ id, reason }) => `Kept ${id}: ${reason}`),
		...warnings,
	];
	const counts = done
		? `Added ${added}, updated ${updated}`
		: `Would add ${added}, update ${updated}`;
	const list = `import ${session}`;
	const rows = remarks
		.slice(0, lengthOf(list))
		.map((remark) => h("li.note.amber", remark));
	const tasksLine = h(
		"p",
		h("strong", counts),
		` and ${done ? "left" : "leave"} ${unchanged} unchanged in ${session}. Read as ${format}.`,
	);
	return [
		format !== "facts" && tasksLine,
		factsLine(summary, done),
		h("ul.stack", rows),
		more(list, remarks.length),
		titleList("To update", session, summary.toUpdate),
		titleList("To add", session, summary.toAdd),
	];
}

/** @param {Import} attempt */
function attemptView(attempt) {
	const { file, step, summaries = [], error } = attempt;
	const cancel = () => {
		current = undefined;
		forgetFile({ key });
		redraw();
	};
	const ready = step === "checked" && !error;
	return h(
		"div.stack",
		{ role: "status" },
		h("code", file.name),
		error && h("p.note.red", error),
		summaries.map((summary) => summaryView(summary, step === "imported")),
		step === "checking" && h("p.muted", "Checking…"),
		step === "importing" && h("p.muted", "Importing…"),
		ready &&
			h(
				"div.row.end",
				button("Cancel", cancel, ".quiet"),
				button("Import", () => confirmImport(attempt), ".primary"),
			),
	);
}

function importView() {
	if (!lookedForKept) resumeImport();
	const about =
		"Another tracker's export, a folder as a zip, CSV, Markdown, a CLAUDE.md or a backup. You see what would happen first.";
	const picker = filePicker("Choose a file", tryImport, { multiple: false });
	const attempt =
		current?.path === at(route.session, "import") && attemptView(current);
	return section(
		"Import",
		null,
		h(
			"div.box.stack",
			h("div.row.wrap", h("p.muted.grow", about), picker),
			attempt,
		),
	);
}

const formats = [
	{ extension: "md", name: "Markdown", about: "To read or share" },
	{ extension: "csv", name: "CSV", about: "For a spreadsheet" },
	{ extension: "json", name: "JSON", about: "A backup, which imports whole" },
];

/** @param {(typeof formats)[number]} format */
function formatView({ extension, name, about }) {
	const path = withQuery(at(route.session, `export.${extension}`), {
		all: everySession,
	});
	const save = () =>
		download(path, `${everySession ? "kanban" : route.session}.${extension}`);
	return h(
		"div.setting",
		h("div", name, h("p.muted", about)),
		h("div.row.end", button(`Export ${name}`, save)),
	);
}

function exportView() {
	const scope = checkbox("Every board", everySession, (on) => {
		everySession = on;
		redraw();
	});
	return section("Export", scope, h("div.box.rows", formats.map(formatView)));
}

export const exchangeView = () => [importView(), exportView()];
