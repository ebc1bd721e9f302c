// A fact or a decision, and what the director can do with one.
import { at } from "../lib/boards.js";
import { read } from "../lib/cache.js";
import { h } from "../lib/dom.js";
import { textOf } from "../lib/drafts.js";
import { openForm } from "../lib/form.js";
import { icon } from "../lib/icons.js";
import { markdown } from "../lib/markdown.js";
import { button, byline, chip } from "../lib/parts.js";
import { withQuery } from "../lib/request.js";
import { route } from "../lib/route.js";
import { ago, linked } from "../lib/text.js";
import { undoable, write } from "../lib/write.js";
import { tagChip } from "./card.js";
import { epics } from "./data.js";

/** @returns {Resource<{facts: Fact[]}>} */
export const allFacts = () =>
	read(withQuery(at(route.session, "facts"), { retired: true }));

/** @param {string} label @param {Partial<Fact>} fact @returns {FormField[]} */
const fieldsOf = (label, { text, paths, tags }) => [
	{ name: "text", label, type: "lines", required: true, value: textOf(text) },
	{
		name: "paths",
		label: "Paths",
		hint: "The files or globs that it is about, if any",
		value: textOf(paths),
	},
	{
		name: "tags",
		label: "Tags",
		hint: "It comes with the claims of tasks that have these",
		value: textOf(tags),
	},
];

/** @param {string} [epic] @returns {FormField} */
const epicField = (epic = "") => ({
	name: "epic",
	label: "Epic",
	options: epics(),
	value: epic,
});

export function newFact() {
	const subject = at(route.session, "facts");
	const form = {
		title: "Add a fact",
		subject,
		action: "Remember",
		fields: fieldsOf("Fact", {}),
	};
	openForm(form, (values) => write("POST", subject, values));
}

export function newDecision() {
	const subject = at(route.session, "decisions");
	const fields = [...fieldsOf("Decision", {}), epicField()];
	const about = "With no paths, tags or epic, it applies to every task.";
	const form = {
		title: "Record a decision",
		subject,
		action: "Record",
		fields,
		about,
	};
	openForm(form, (values) => write("POST", subject, values));
}

/** Only the fields that were changed are sent. @param {Fact} fact */
function editFact(fact) {
	const subject = at(route.session, "facts", fact.id);
	const fields = [...fieldsOf("Text", fact), epicField(fact.epic)];
	const saved = () => allFacts().data?.facts.find(({ id }) => id === fact.id);
	openForm(
		{ title: `Edit ${fact.id}`, subject, action: "Save", fields, saved },
		async (values, seen) => {
			const changed = fields
				.filter(({ name }) => values[name] !== seen[name])
				.map(({ name }) => name);
			if (!changed.length) return true;
			const given = Object.fromEntries(
				changed.map((name) => [name, values[name]]),
			);
			const clear = changed.filter((name) => !values[name]);
			return undoable(`Changed ${fact.id}`, "PATCH", subject, {
				...given,
				clear,
				expect: seen.text,
			});
		},
	);
}

/** @param {Fact} fact */
function tools(fact) {
	const { id, text, pinned, decision, retired } = fact;
	const path = at(route.session, "facts", id);
	/** @param {string} label @param {() => unknown} act */
	const tool = (label, act) =>
		h("span", { key: label }, button(label, act, ".quiet"));
	if (retired)
		return tool("Restore", () =>
			undoable(`Restored ${id}`, "POST", `${path}/restore`),
		);
	const pin = () =>
		write("PATCH", path, { pin: !pinned, unpin: pinned, expect: text });
	return [
		!decision && tool(pinned ? "Unpin" : "Pin", pin),
		tool("Edit", () => editFact(fact)),
		tool("Retire", () => undoable(`Retired ${id}`, "DELETE", path)),
	];
}

/** Saying a fact again confirms it for its files as they are now. @param {Fact} fact */
function staleNote({ id, text, drift }) {
	const causes = [];
	if (drift?.changed)
		causes.push(`${drift.changed.join(", ")} changed a good deal.`);
	if (drift?.gone) causes.push(`Gone: ${drift.gone.join(", ")}.`);
	const confirm = () =>
		undoable(`Confirmed ${id}`, "POST", at(route.session, "facts"), { text });
	const warning = h("span.grow", `May be stale. ${causes.join(" ")}`);
	return h(
		"div.note.amber.row",
		icon("warning"),
		warning,
		button("Still true", confirm),
	);
}

/** @param {Fact} fact */
function standing({ decision, pinned, retired, replacedBy, rivals }) {
	return [
		decision && chip(".violet", "decisions", "Decision"),
		pinned && chip(".accent", "pin", "Pinned"),
		rivals && chip(".amber", "warning", `Competes with ${rivals.join(", ")}`),
		retired &&
			chip("", "", replacedBy ? `Replaced by ${replacedBy}` : "Retired"),
	];
}

/** @param {Fact} fact */
function scope({ paths, drift, tags, epic, task }) {
	return [
		paths?.map((path) => h("code", drift?.moved?.[path] ?? path)),
		tags?.map(tagChip),
		epic && chip("", "epic", linked(epic)),
		task && h("span", "from ", linked(task)),
	];
}

/** @param {Fact} fact */
export function factView(fact) {
	const { id, text, question, retired, reason, stale, confirmedAt } = fact;
	const confirmed = confirmedAt && h("span", "confirmed ", ago(confirmedAt));
	return h(
		"article.box.stack",
		{ key: id, "aria-label": id, "data-retired": retired },
		byline(fact, [confirmed, standing(fact), h("span.id.last", id)]),
		question && h("p.muted", linked(question)),
		markdown(text),
		stale && staleNote(fact),
		retired && reason && h("p.muted", "Retired because: ", linked(reason)),
		h("div.meta.wrap", scope(fact), h("span.row.tight.last", tools(fact))),
	);
}
