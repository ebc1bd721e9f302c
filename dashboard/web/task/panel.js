// The panel that shows and edits the task named in the address.
import { taskAt } from "../lib/boards.js";
import { h, restoreFocus } from "../lib/dom.js";
import { isEditing, startEditing } from "../lib/editor.js";
import { iconButton } from "../lib/icons.js";
import { markdown } from "../lib/markdown.js";
import {
	avatar,
	button,
	chip,
	copy,
	copyable,
	offlineChip,
	problem,
	section,
} from "../lib/parts.js";
import { go, route } from "../lib/route.js";
import { ago, linked } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { undoable } from "../lib/write.js";
import { changesView } from "../review/changes.js";
import { handoffView } from "../review/handoff.js";
import { verdictForm } from "../review/verdict.js";
import { taskHistory } from "../views/activity.js";
import { flags } from "../views/card.js";
import {
	cardOf,
	claimEnded,
	closes,
	holdOn,
	plan,
	taskOf,
} from "../views/data.js";
import { dropTask } from "../views/drop.js";
import { graphView } from "../views/graph.js";
import { attachmentsView } from "./attachments.js";
import { criteriaView, prerequisitesView } from "./criteria.js";
import { dependenciesView } from "./dependencies.js";
import {
	agentPropertiesView,
	fieldEditor,
	fieldKey,
	propertiesView,
} from "./fields.js";
import { notesView } from "./notes.js";
import { questionView } from "./question.js";
import { referencesView } from "./references.js";
import { workView } from "./work.js";

/** @typedef {(ref: Ref, task: Task) => Child} Part */

const closePanel = () => go({ task: "" });

/** @param {Ref} ref */
async function remove(ref) {
	closePanel();
	const { holder, live } = holdOn(ref);
	const said = live
		? `Removed ${ref.id}, which ${holder} was working on`
		: `Removed ${ref.id}`;
	const deleted = await undoable(said, "DELETE", taskAt(ref));
	const taker = deleted?.claim?.by;
	if (taker && taker !== holder)
		toast(`${taker} had just taken ${ref.id}. Undo gives it back to them.`, {
			lasting: true,
		});
}

/** @param {Ref} ref */
function release(ref) {
	const seen = holdOn(ref);
	const said = claimEnded(ref.id, seen, "todo") ?? `Released ${ref.id}`;
	undoable(said, "POST", taskAt(ref, "release"), {
		expect: { holder: seen.holder },
	});
}

/** Who holds the task, and what needs attention. @type {Part} */
function standing(ref, { claim, status }) {
	const card = cardOf(ref);
	if (!claim || !card?.holder) return h("div.chips", card && flags(card));
	const holder = h(
		"span.meta",
		avatar(claim.by),
		h("strong", claim.by),
		claim.kind === "parked" ? "waits for you" : claim.kind,
		ago(claim.at),
		card.stale && chip(".amber", "", "stale"),
	);
	const releaser =
		status === "in-progress" && button("Release", () => release(ref), ".quiet");
	return h("div.chips", holder, releaser, flags(card));
}

/** @type {Part} */
function droppedNote(_, { status, dropReason, duplicateOf }) {
	if (status !== "dropped") return null;
	const heading = h(
		"strong",
		"Dropped",
		duplicateOf && [" as a duplicate of ", linked(duplicateOf)],
	);
	return h("div.note", heading, dropReason && markdown(dropReason));
}

/** @type {Part} */
function headView(ref, task) {
	const headline = {
		tag: "textarea.headline",
		props: { rows: 1, dir: "auto" },
	};
	const mentioned = linked(task.title).filter(
		(part) => typeof part !== "string",
	);
	return h(
		"div.stack",
		h("h2.unseen", task.title),
		fieldEditor(ref, task, "title", "Title", headline),
		mentioned.length > 0 && h("p.meta", "Mentions", mentioned),
		standing(ref, task),
		droppedNote(ref, task),
		propertiesView(ref, task),
	);
}

/** @type {Part} */
function descriptionView(ref, task) {
	const { description } = task;
	const key = fieldKey(ref, "description");
	const edit = () => startEditing(key, description);
	const preview = description
		? markdown(description)
		: h("button.blank", { onclick: edit }, "Add a description…");
	const tool =
		description &&
		!isEditing(key) &&
		iconButton("edit", "Edit description", edit);
	const box = fieldEditor(ref, task, "description", "Description", {
		tag: "textarea.tall",
		preview,
	});
	return section("Description", tool, box);
}

/** @type {Part} */
function epicTasksView(ref, task) {
	if (task.type !== "epic") return null;
	const epic = plan().data?.epics.find(({ id }) => id === ref.id);
	return section("Tasks", null, graphView(epic?.cards ?? []));
}

/** @type {Part} */
function questionsView(ref, { questions }) {
	const boxes = questions?.map((question) =>
		h("div.box", { key: question.id }, questionView(ref, question)),
	);
	return boxes && section("Questions", null, boxes);
}

/** @type {Part} */
function handoffsView(ref, task) {
	const { handoffs = [] } = task;
	const inReview = task.status === "review";
	if (!handoffs.length && !inReview) return null;
	const rounds = handoffs.map((handoff) =>
		h("div.box", { key: handoff.id }, handoffView(ref, handoff, task)),
	);
	const last = handoffs.at(-1);
	const waiting = last?.verdict ? undefined : last;
	return section(
		"Handoffs",
		null,
		rounds,
		changesView(ref, task, inReview),
		inReview && verdictForm(ref, waiting),
	);
}

/** @type {Part} */
function commitsView(ref, task) {
	if (!task.work) return null;
	const underHandoffs = task.handoffs || task.status === "review";
	return section(
		"Work",
		null,
		workView(task.work),
		!underHandoffs && changesView(ref, task, false),
	);
}

/** @type {Part} */
const agentView = (ref, task) =>
	section("For the agent", null, agentPropertiesView(ref, task));

/** @type {Part} */
function historyView(ref, task) {
	const creator = task.createdBy ?? task.source;
	const origin = h(
		"p.meta.wrap",
		h("span", `Created by ${creator === "manual" ? "hand" : creator}`),
		ago(task.createdAt),
		task.fromTask && h("span", "Found during ", linked(task.fromTask)),
		task.externalId && `Imported as ${task.externalId}`,
	);
	return section("History", null, taskHistory(ref), origin);
}

/** @type {Part[]} */
const parts = [
	headView,
	descriptionView,
	epicTasksView,
	questionsView,
	handoffsView,
	criteriaView,
	dependenciesView,
	referencesView,
	commitsView,
	notesView,
	attachmentsView,
	prerequisitesView,
	agentView,
	historyView,
];

/** Where focus was before the panel opened. @type {HTMLElement | undefined} */
let opener;

/** @param {HTMLElement} element */
function takeFocus(element) {
	if (document.activeElement !== document.body)
		opener = /** @type {HTMLElement} */ (document.activeElement);
	element.focus();
}

function giveFocusBack() {
	const element = opener;
	opener = undefined;
	if (element) queueMicrotask(() => restoreFocus(element));
}

export function panel() {
	if (!route.task) {
		giveFocusBack();
		return null;
	}
	const named = { session: route.session, id: route.task };
	const { data: task, error } = taskOf(named);
	const ref = { ...named, id: task?.id ?? named.id };
	const exists = task && !error;
	const bar = h(
		"div.bar",
		h("span.muted.clip", ref.session),
		copyable(ref.id),
		h("span.grow"),
		offlineChip(),
		iconButton("link", "Copy link", () => copy(location.href)),
		exists &&
			!closes(task.status) &&
			iconButton("dropped", "Drop task", () => dropTask(ref)),
		exists && iconButton("trash", "Remove task", () => remove(ref)),
		iconButton("close", "Close", closePanel),
	);
	// A task that was deleted meanwhile stays under the error, with whatever was being typed in it.
	const body = h(
		"div.scroll.sections",
		error && problem(error),
		task && parts.map((part) => part(ref, task)),
	);
	const props = {
		key: taskAt(named),
		role: "dialog",
		"aria-label": task?.title ?? ref.id,
		tabindex: -1,
		mount: takeFocus,
	};
	return h("div.panel", props, bar, body);
}
