// What agents are told: the brief, decisions and facts, beside the briefing that they make.
import { at } from "../lib/boards.js";
import { read, steadily } from "../lib/cache.js";
import { h, redraw } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import {
	addButton,
	checkbox,
	lengthOf,
	loaded,
	more,
	section,
} from "../lib/parts.js";
import { withQuery } from "../lib/request.js";
import { route } from "../lib/route.js";
import { briefView } from "./brief.js";
import { allFacts, factView, newDecision, newFact } from "./facts.js";

const mostRecalled = 30;
/** A name that holds no task, as an agent's that has just started. */
const newcomer = "next-agent";

let search = "";
let showRetired = false;

/** @param {string} text */
function hasEveryWord(text) {
	const words = search.toLowerCase().split(/\s+/);
	return words.every((word) => text.toLowerCase().includes(word));
}

/** @type {(path: string) => Resource<{facts?: Fact[], decisions?: Fact[]}>} */
const readRecalled = steadily();

/** The ids of the facts that recall finds, which may be in other words. */
function recalledIds() {
	if (!search.trim()) return [];
	const path = withQuery(at(route.session, "recall"), {
		context: search.trim(),
		limit: mostRecalled,
	});
	const { facts = [], decisions = [] } = readRecalled(path).data ?? {};
	return [...decisions, ...facts].map(({ id }) => id);
}

/** @param {Fact[]} facts */
function found(facts) {
	const recalled = recalledIds();
	return facts.filter(({ id, text, question, paths, tags }) => {
		const said = [id, text, question, paths, tags].flat().join(" ");
		return recalled.includes(id) || hasEveryWord(said);
	});
}

/** Pinned facts go first, and then the newest. @param {Fact} a @param {Fact} b */
function byStanding(a, b) {
	const pinned = Number(Boolean(b.pinned)) - Number(Boolean(a.pinned));
	return pinned || (b.at ?? "").localeCompare(a.at ?? "");
}

/** @param {string} title @param {Fact[]} facts @param {Child} [tool] @param {string} [whenEmpty] */
function factList(title, facts, tool, whenEmpty) {
	if (!facts.length && !whenEmpty) return null;
	const list = `memory ${title}`;
	const shown = facts.toSorted(byStanding).slice(0, lengthOf(list));
	const vacant =
		!facts.length && h("p.vacant", search.trim() ? "No matches" : whenEmpty);
	return section(
		title,
		tool,
		shown.map(factView),
		vacant,
		more(list, facts.length),
	);
}

/** @param {Fact[]} every @param {Brief} brief */
function lists(every, brief) {
	const facts = found(every);
	const current = facts.filter(({ retired, stale }) => !retired && !stale);
	const decisions = current.filter(({ decision }) => decision);
	const others = current.filter(({ decision }) => !decision);
	const stale = facts.filter((fact) => fact.stale);
	const retired = facts.filter((fact) => fact.retired);
	const addDecision = addButton("Record a decision", newDecision, ".quiet");
	const addFact = addButton("Add a fact", newFact, ".quiet");
	return [
		factList("May be stale", stale),
		briefView(brief, hasEveryWord),
		factList(
			"Decisions",
			decisions,
			addDecision,
			"Record a ruling here, or keep an answer as one in the inbox.",
		),
		factList(
			"Facts",
			others,
			addFact,
			"Agents remember gotchas, conventions and how-tos here. So can you.",
		),
		showRetired &&
			factList("Retired", retired, null, "Nothing has been retired."),
	];
}

function searchBar() {
	const box = h("input", {
		type: "search",
		"aria-label": "Search memory",
		placeholder: "Search memory",
		value: search,
		oninput: (_, { value }) => {
			search = value;
			redraw();
		},
	});
	const retired = checkbox("Show retired", showRetired, (on) => {
		showRetired = on;
		redraw();
	});
	return h(
		"div.row.wrap",
		{ role: "search" },
		h("div.search", icon("search"), box),
		retired,
	);
}

function briefingView() {
	/** @type {Resource<string>} */
	const briefing = read(
		withQuery(at(route.session, "recall"), { agent: newcomer }),
		{ asText: true },
	);
	const about = h(
		"p.muted",
		"What the next agent is told as it starts. One that has claimed a task gets that first.",
	);
	return section(
		"Briefing",
		null,
		about,
		loaded(briefing, (text) => h("pre.box", text)),
	);
}

export function memoryView() {
	/** @type {Resource<Brief>} */
	const brief = read(at(route.session, "brief"));
	const records = loaded(allFacts(), ({ facts }) =>
		loaded(brief, (brief) => lists(facts, brief)),
	);
	return h("div.halves", h("div.stack", searchBar(), records), briefingView());
}
