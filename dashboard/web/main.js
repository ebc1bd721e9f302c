// The dashboard. Views are functions from the address and the server's answers to elements; start at page.
import { onDrop } from "./drag/held.js";
import { dragByKeyboard } from "./drag/keyboard.js";
import { dragByPointer } from "./drag/pointer.js";
import { at, followBoards } from "./lib/boards.js";
import { beginReading } from "./lib/cache.js";
import { closeDialog, overlay } from "./lib/dialog.js";
import { afterPaint, h, redraw, show } from "./lib/dom.js";
import { guardGestures } from "./lib/gesture.js";
import { iconButton } from "./lib/icons.js";
import { followChanges } from "./lib/live.js";
import { addButton, offlineChip, problem } from "./lib/parts.js";
import { connection } from "./lib/request.js";
import { go, route } from "./lib/route.js";
import { enter, followKey, signInPage } from "./lib/signin.js";
import { followStorage } from "./lib/storage.js";
import { learnIds } from "./lib/text.js";
import { boardView, dropOnBoard } from "./views/board.js";
import { board, firstSession, isAtWork, sessions } from "./views/data.js";
import { listenForShortcuts } from "./views/keys.js";
import { newTask } from "./views/new-task.js";
import { currentPlace } from "./views/places.js";
import { stopSelecting } from "./views/selection.js";
import { sessionMenu } from "./views/sessions.js";
import { sidebar, slideSidebar } from "./views/sidebar.js";
import { rescueTyping } from "./views/unsent.js";

/** @type {typeof import("./views/beyond.js") | undefined} */
let beyond;
let started = false;
let wasOffline = false;

/** Starts what the first cards do not need. index.html preloads the modules that they do. */
async function startRest() {
	if (started) return;
	started = true;
	followChanges(() => Boolean(board().data?.cards.some(isAtWork)));
	try {
		beyond = await import("./views/beyond.js");
	} catch (failure) {
		console.warn(failure);
	}
	redraw();
}

/** A browser never asks again for a module that it failed to get. */
function reloadIfIncomplete() {
	if (!connection.online) wasOffline = true;
	else if (wasOffline && !beyond) location.reload();
}

/** A bookmark can hold a name that its board no longer has, and the server knows where that went. */
function followFormerName() {
	const name = board().data?.session;
	const listed = sessions().data?.sessions.map((session) => session.name);
	if (route.all || !name || !listed) return;
	if (listed.includes(name) && !listed.includes(route.session))
		go({ session: name }, { replace: true });
}

/** @param {string} title */
function topBar(title) {
	const waiting = Boolean(board().data?.inbox);
	const menu = h(
		"span.narrow",
		iconButton("menu", "Menu", () => slideSidebar(true), { id: "menu" }),
		waiting && h("span.dot", { title: "Something waits in the inbox" }),
	);
	const where = h(
		"div.where.grow",
		h("div.row", h("h1.clip", title), !route.all && sessionMenu()),
		h("span.muted.clip", currentPlace().label),
	);
	return h(
		"header.bar",
		menu,
		where,
		!route.task && offlineChip(),
		addButton("New task", newTask, ".primary"),
	);
}

function content() {
	const { view } = currentPlace();
	if (!view) return [boardView(), beyond?.batchBar()];
	stopSelecting();
	const key = `${view} ${route.all || at(route.session)}`;
	return h(
		"div.scroll.page",
		{ key },
		h("div.sections", { "data-view": view }, beyond?.views[view]()),
	);
}

function page() {
	beginReading();
	if (!connection.key) return signInPage();
	const listed = sessions();
	if (!route.session) {
		if (listed.error) startRest();
		if (!firstSession())
			return listed.error && h("main", problem(listed.error));
		go({ session: firstSession() }, { replace: true });
	}
	if (listed.data) followBoards(listed.data.sessions);
	followFormerName();
	const { data, error } = board();
	if (data) learnIds(data);
	const needsRest = data || error || route.view || route.task;
	if (needsRest && !started) afterPaint(startRest);
	reloadIfIncomplete();
	beyond?.watchInboxes();

	const title = route.all ? "All boards" : route.session;
	const unread = data?.inbox ? `(${data.inbox}) ` : "";
	document.title = `${unread}${title} · kanban`;
	return [
		sidebar(),
		h("main", topBar(title), content()),
		beyond?.panel(),
		overlay(beyond?.uploadsView()),
		h("div.unseen", { id: "announcer", "aria-live": "assertive" }),
	];
}

await enter();
show(page);
guardGestures();
rescueTyping();
followStorage();
followKey();
dragByPointer();
dragByKeyboard();
onDrop((drop) =>
	route.view === "plan" ? beyond?.dropOnPlan(drop) : dropOnBoard(drop),
);
listenForShortcuts();
addEventListener("hashchange", enter);
// A dialog is about the place where it was opened.
addEventListener("popstate", closeDialog);
