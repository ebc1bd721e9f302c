// The phone page: one line, its kind and some screenshots become a task in the backlog.
import { at, followBoards } from "./lib/boards.js";
import { beginReading } from "./lib/cache.js";
import { onEnter } from "./lib/composer.js";
import { h, redraw, show } from "./lib/dom.js";
import { bound, remembered, sendDraft } from "./lib/drafts.js";
import { acceptFiles, forgetFile, keepFile, keptFiles } from "./lib/files.js";
import { guardGestures } from "./lib/gesture.js";
import { iconButton, logo } from "./lib/icons.js";
import { button, filePicker, select } from "./lib/parts.js";
import { connection } from "./lib/request.js";
import { route } from "./lib/route.js";
import { enter, followKey, signInPage } from "./lib/signin.js";
import { followStorage } from "./lib/storage.js";
import { capital } from "./lib/text.js";
import { toast, toasts } from "./lib/toast.js";
import {
	attach,
	chosenFiles,
	resumeUploads,
	uploadsView,
} from "./lib/uploads.js";
import { write } from "./lib/write.js";
import { firstSession, sessions } from "./views/data.js";

/** @typedef {import("./lib/files.js").Kept} Kept */

const kinds = ["bug", "tweak", "idea"];
const textKey = "capture";

/** The files for the next capture. @type {Kept[]} */
let chosen = [];

/** @param {File[]} files */
async function choose(files) {
	const added = chosenFiles(files);
	chosen = [...chosen, ...added];
	await Promise.all(added.map(keepFile));
	redraw();
}

/** @param {Kept} kept */
function unchoose(kept) {
	chosen = chosen.filter((other) => other !== kept);
	forgetFile(kept);
	redraw();
}

// The session, kind and build stay as they were last time.
const kindChoice = () => remembered("capture kind", kinds[0]);
const buildChoice = () => remembered("capture build");

/** A session that has gone since it was chosen gives way to the first. */
function sessionChoice() {
	const usual = route.session || firstSession() || "independent";
	const choice = remembered(`capture session ${route.session}`, usual);
	const gone = sessions().data?.sessions.every(
		({ name }) => name !== choice.value,
	);
	return gone ? { ...choice, value: usual } : choice;
}

/** @param {Ref} task @param {Kept[]} files */
async function finish(task, files) {
	if (await attach(task, files)) toast(`Captured as ${task.id}`);
}

/** @param {string} text */
async function capture(text) {
	if (!text) return toast("Write a line first.");
	const files = chosen;
	const session = sessionChoice().value;
	const task = await write("POST", at(session, "capture"), {
		text,
		kind: kindChoice().value,
		build: buildChoice().value,
		screen: `${screen.width}×${screen.height}`,
	});
	if (!task) return false;
	chosen = chosen.filter((kept) => !files.includes(kept));
	finish({ session, id: task.id }, files);
	return true;
}

const send = () => sendDraft(textKey, capture);

/** @param {string} id @param {string} label @param {Child} control */
const field = (id, label, control) =>
	h("div.field", h("label", { for: id }, label), control);

/** @param {string} kind */
function kindView(kind) {
	const { value, oninput } = kindChoice();
	const radio = h("input", {
		type: "radio",
		name: "kind",
		value: kind,
		checked: kind === value,
		oninput,
	});
	return h("label", radio, capital(kind));
}

/** @param {Kept} kept */
const fileView = (kept) =>
	h(
		"li.row",
		{ key: kept.key },
		h("span.clip.grow", kept.file.name),
		iconButton("close", `Remove ${kept.file.name}`, () => unchoose(kept)),
	);

function page() {
	beginReading();
	if (!connection.key) return signInPage();
	const listed = sessions().data?.sessions ?? [];
	followBoards(listed);
	const names = listed.map(({ name }) => name);
	const session = sessionChoice();
	const boardAddress = `/#${new URLSearchParams({ session: session.value })}`;
	const text = h("textarea", {
		...bound(textKey),
		id: "text",
		enterkeyhint: "send",
		onkeydown: onEnter(send),
		mount: (box) => box.focus(),
	});
	const build = h("input", {
		...buildChoice(),
		id: "build",
		placeholder: "Optional",
	});
	return h(
		"main.capture",
		h(
			"header.row",
			logo(),
			h("h1.grow", "Capture"),
			h("a.button.quiet", { href: boardAddress }, "Board"),
		),
		field("text", "What did you notice?", text),
		h(
			"div.segments",
			{ role: "radiogroup", "aria-label": "Kind" },
			kinds.map(kindView),
		),
		filePicker("Add screenshots", choose, { accept: "image/*,video/*" }),
		h("ul", chosen.map(fileView)),
		h(
			"div.row",
			field(
				"session",
				"Board",
				select(names, session.value, { ...session, id: "session" }),
			),
			field("build", "Build", build),
		),
		button("Send to backlog", send, ".primary"),
		toasts(uploadsView()),
	);
}

await enter();
chosen = (await keptFiles()).filter(
	({ path, importPath }) => !path && !importPath,
);
show(page);
guardGestures();
followStorage();
followKey();
acceptFiles(choose);
resumeUploads();
addEventListener("hashchange", enter);
