// The sidebar: views, sessions, sync, and who is signed in.
import { read } from "../lib/cache.js";
import { focusSoon, h, redraw } from "../lib/dom.js";
import { icon, iconButton, logo } from "../lib/icons.js";
import { avatar } from "../lib/parts.js";
import { href, route } from "../lib/route.js";
import { signOut } from "../lib/signin.js";
import { board, sessions } from "./data.js";
import { showKeys } from "./help.js";
import { openPalette } from "./palette.js";
import { currentPlace, places, routeTo } from "./places.js";
import { newSession } from "./sessions.js";
import { syncLines } from "./sync.js";
import { unsentButton } from "./unsent.js";

/** Whether it is slid in, on a narrow screen. */
export let sidebarOpen = false;
/** Whether it lists projects that have no board yet. */
let offering = false;

/** @param {boolean} open */
export function slideSidebar(open) {
	if (open === sidebarOpen) return;
	sidebarOpen = open;
	redraw();
	if (open) focusSoon("jump");
}

function offerProjects() {
	offering = true;
	redraw();
}

function switchTheme() {
	const root = document.documentElement;
	const system = matchMedia("(prefers-color-scheme: dark)").matches
		? "dark"
		: "light";
	const current = root.dataset.theme || system;
	const theme = current === "dark" ? "light" : "dark";
	root.dataset.theme = theme === system ? "" : theme;
	localStorage.setItem("kanban.theme", root.dataset.theme);
}

/** @param {Partial<Route>} place @param {string | false} current @param {Child[]} content */
function link(place, current, ...content) {
	const props = {
		key: place.session,
		href: href({ task: "", ...place }),
		"aria-current": current,
	};
	return h("a.nav", props, content);
}

/** @param {import("./places.js").Place} place */
function placeLink(place) {
	const waiting = place.view === "inbox" && board().data?.inbox;
	return link(
		routeTo(place),
		place === currentPlace() && "page",
		icon(place.shape),
		h("span.grow", place.label),
		Boolean(waiting) && h("span.badge", waiting),
	);
}

/** @type {Record<string, string | undefined>} */
const originShapes = { git: "git", folder: "folder", "by hand": "person" };

/** @param {Session} session */
function sessionLink({ name, origin, open, inbox, active, error }) {
	const shape = error ? "warning" : (originShapes[origin] ?? "agent");
	const originTitle = active && `${origin}; used outside any project`;
	return link(
		{ session: name, all: "" },
		!route.all && name === route.session && "true",
		icon(shape),
		h("span.clip", { title: name }, name),
		h(
			"span.origin.grow.clip",
			{ title: originTitle },
			active ? "default" : origin,
		),
		inbox > 0 && h("span.dot", { title: `${inbox} in the inbox` }),
		h("span.count", { title: error ?? "Open tasks" }, error ? "error" : open),
	);
}

/** @param {Session} a @param {Session} b */
const alphabetically = (a, b) =>
	a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1;

function sessionList() {
	/** @type {Resource<Sessions>} */
	const offers = offering ? read("/api/sessions") : {};
	const known = offers.data ?? sessions().data;
	const list = known?.sessions.toSorted(alphabetically) ?? [];
	const open = list.reduce((sum, session) => sum + session.open, 0);
	const everything = link(
		{ all: "1", view: currentPlace().all ? route.view : "" },
		Boolean(route.all) && "true",
		icon("all"),
		h("span.grow", "All boards"),
		h("span.count", known && open),
	);
	const finder = h(
		"button.nav.faint",
		{ onclick: offerProjects },
		icon("search"),
		"Find more projects",
	);
	return h(
		"nav.scroll.grow",
		{ "aria-label": "Boards" },
		everything,
		list.map(sessionLink),
		!offering && finder,
	);
}

function foot() {
	const director = sessions().data?.director || "Director";
	return h(
		"div.row.foot",
		link(
			{ view: "settings", all: "" },
			false,
			avatar(director),
			h("span.clip", director),
		),
		iconButton("theme", "Switch theme", switchTheme, { "data-repeats": true }),
		iconButton("question", "Keyboard shortcuts", showKeys),
		iconButton("out", "Sign out", signOut),
	);
}

export function sidebar() {
	const close = () => slideSidebar(false);
	const jumpKeys = /Mac|iP/.test(navigator.platform) ? "⌘K" : "Ctrl K";
	const jump = h(
		"button.nav.jump",
		{ id: "jump", onclick: openPalette },
		icon("search"),
		h("span.grow", "Jump to…"),
		h("kbd", jumpKeys),
	);
	return [
		sidebarOpen && h("div.scrim", { onclick: close }),
		h(
			"aside.sidebar",
			{ "aria-label": "Sidebar", "data-open": sidebarOpen, onclick: close },
			h("div.brand", logo(), "kanban"),
			jump,
			h("nav", { "aria-label": "Views" }, places.map(placeLink)),
			h(
				"div.heading",
				h("h2", "Boards"),
				iconButton("plus", "New board", newSession),
			),
			sessionList(),
			unsentButton(),
			syncLines(),
			foot(),
		),
	];
}
