// The server's answers, which views read as they draw, kept fresh while they are on screen.
import { at, boardOf } from "./boards.js";
import { redraw } from "./dom.js";
import { request, textIn, Unanswered } from "./request.js";

/**
 * @typedef {object} How
 * @property {boolean} [asText] ask for the text that agents get, rather than JSON
 * @property {boolean} [fixed] the answer never changes, so it is loaded once
 */
/** @typedef {Resource<unknown> & {text?: string, stale: boolean} & How} Cached */
/** @type {Map<string, Cached>} */
const cache = new Map();
/** The paths that the page on screen has read. @type {Set<string>} */
const inUse = new Set();
/** How many answers are kept besides, so that going back shows something at once. */
const spare = 12;

/** Loads a path, and again if it went stale on the way. @param {string} path @param {Cached} entry */
async function load(path, entry) {
	entry.stale = false;
	const before = { ...entry };
	try {
		const headers = {
			Accept: entry.asText ? "text/plain" : "application/json",
		};
		const text = await textIn(await request("GET", path, { headers }));
		if (text !== entry.text)
			entry.data = entry.asText ? text : JSON.parse(text);
		entry.text = text;
		entry.error = undefined;
	} catch (failure) {
		// While offline, the last answer is still the best one.
		const lastWillDo = failure instanceof Unanswered && entry.text;
		if (!lastWillDo) entry.error = /** @type {Error} */ (failure);
	}
	const wantedAgain = entry.stale && inUse.has(path);
	entry.loading = wantedAgain ? load(path, entry) : undefined;
	const changed =
		entry.text !== before.text ||
		entry.error?.message !== before.error?.message;
	if (changed) redraw();
}

/** Gives what is known of a path. @template T @param {string} path @param {How} [how] @returns {Resource<T>} */
export function read(path, how) {
	const entry = cache.get(path) ?? { stale: true, ...how };
	cache.set(path, entry);
	inUse.add(path);
	if (entry.stale) entry.loading ??= load(path, entry);
	return /** @type {Resource<T>} */ (entry);
}

/** Reads paths that differ in their query, keeping the last answer on screen until the next one comes.
 * @template T @returns {(path: string) => Resource<T>} */
export function steadily() {
	/** @type {Resource<T>} */
	let last = {};
	let lastListing = "";
	return (path) => {
		/** @type {Resource<T>} */
		const now = read(path);
		const [listing] = path.split("?");
		if (now.data || now.error || listing !== lastListing) last = now;
		lastListing = listing;
		return last;
	};
}

/** Begins a drawing of the page, and forgets what the last one did not need. */
export function beginReading() {
	for (const path of cache.keys()) {
		if (cache.size > inUse.size + spare && !inUse.has(path)) cache.delete(path);
	}
	inUse.clear();
}

/** @param {string} session @param {string} path */
function affects(session, path) {
	const board = boardOf(path);
	return !board || board === at(session) || path.includes("all=true");
}

/** Loads again what is on screen. @param {string} [session] only what a change to this session can affect */
export async function refresh(session) {
	const loads = [];
	for (const [path, entry] of cache) {
		// An answer that is off screen may be of a board that has lost its name for now, and will be back.
		const unaffected = session && inUse.has(path) && !affects(session, path);
		if (unaffected) continue;
		if (entry.fixed && !entry.error) continue;
		entry.stale = true;
		if (!inUse.has(path)) continue;
		// A load that is under way may predate the change; it is followed by another.
		loads.push(entry.loading?.then(() => entry.loading));
		entry.loading ??= load(path, entry);
		loads.push(entry.loading);
	}
	await Promise.all(loads);
}
