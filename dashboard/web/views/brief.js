// The brief: the director's standing conventions, for every task or for some.
import { at } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { editor, isEditing, startEditing } from "../lib/editor.js";
import { openForm } from "../lib/form.js";
import { markdown } from "../lib/markdown.js";
import { addButton, button, section } from "../lib/parts.js";
import { route } from "../lib/route.js";
import { linked } from "../lib/text.js";
import { undoable, write } from "../lib/write.js";

function newSection() {
	const subject = at(route.session, "brief");
	const fields = [
		{
			name: "for",
			label: "Applies to",
			required: true,
			hint: "tag:api, type:bug or epic:ID",
		},
		{ name: "text", label: "Text", type: "lines", required: true },
	];
	const form = { title: "Add a section", subject, action: "Add", fields };
	openForm(form, (values) => write("PUT", subject, { ...values, expect: "" }));
}

/** @param {{name: string, text: string}} part the one for every task has no name */
function partView({ name, text }) {
	const path = at(route.session, "brief");
	const key = `${path} ${name}`;
	const label = name ? `Brief for ${name}` : "Brief";
	/** @type {import("../lib/editor.js").Save} */
	const save = async (now, seen) => {
		const body = { text: now, for: name, clear: !now, expect: seen ?? "" };
		const saved = await (now
			? write("PUT", path, body)
			: undoable(`Cleared: ${label}`, "PUT", path, body));
		return saved && { value: now };
	};
	const hint =
		"Nothing yet. Say how to test, what to leave alone, and what done means here.";
	const preview = text ? markdown(text) : h("p.muted", hint);
	const edit =
		!isEditing(key) &&
		button(
			name ? "Edit section" : "Edit brief",
			() => startEditing(key, text),
			".quiet",
		);
	return h(
		"section.box.stack",
		{ key },
		h(
			"div.heading",
			h("h4", name ? ["For ", linked(name)] : "For every task"),
			edit,
		),
		editor({ key, label, value: text, tag: "textarea.tall", preview }, save),
	);
}

/** @param {Brief} brief @param {(text: string) => boolean} wanted tells whether a text passes the search */
export function briefView({ brief, sections }, wanted) {
	const parts = [{ name: "", text: brief }, ...sections].filter(
		({ name, text }) => wanted(`${name} ${text}`),
	);
	const adder = addButton("Add a section", newSection, ".quiet");
	return parts.length > 0 && section("Brief", adder, parts.map(partView));
}
