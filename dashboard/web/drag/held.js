// The [data-item] that is being moved between [data-zone]s. A zone with data-ordered takes a place too.
import { all, closest } from "../lib/dom.js";

/** The index of a zone as a whole, with no place in it. */
export const anywhere = -1;

/** @typedef {{zone: HTMLElement, index: number}} Target */
/**
 * What the person saw is noted as they go, since the board can change before they let go.
 * @typedef {object} Held
 * @property {HTMLElement} element
 * @property {Drop} drop where it would land now
 * @property {Target} origin
 * @property {Target} [target]
 */

/** @type {Held | undefined} */
export let held;
/** @type {(drop: Drop) => unknown} */
let dropped = () => {};

/** @param {(drop: Drop) => unknown} handler */
export function onDrop(handler) {
	dropped = handler;
}

/** @param {HTMLElement} item @returns {Ref} */
const refOf = ({ dataset }) => ({
	id: dataset.item ?? "",
	session: dataset.session ?? "",
});

/** A card that another change moved is a new element, and still the one that is held. @param {HTMLElement} item */
export function isHeld(item) {
	const { id, session } = refOf(item);
	return id === held?.drop.item.id && session === held.drop.item.session;
}

/** @param {HTMLElement} zone */
export const othersIn = (zone) =>
	all("[data-item]", zone).filter((item) => !isHeld(item));

/** @param {HTMLElement} item @returns {Target} */
export function placeOf(item) {
	const zone = /** @type {HTMLElement} */ (closest(item, "[data-zone]"));
	return { zone, index: all("[data-item]", zone).indexOf(item) };
}

/** Tells a screen reader. @param {string} text */
export const announce = (text) =>
	document.getElementById("announcer")?.replaceChildren(text);

/** @param {HTMLElement} element */
export function lift(element) {
	const origin = placeOf(element);
	const from = origin.zone.dataset.zone ?? "";
	const { status = "", sprint = "", holder = "", live } = element.dataset;
	const seen = { holder, live: Boolean(live) };
	const drop = {
		item: refOf(element),
		seen,
		stood: { status, sprint },
		from,
		zone: from,
		above: [],
		below: [],
	};
	held = { element, origin, drop };
	element.dataset.lifted = "";
}

/** Marks where a drop would land, and gives the element that bears the mark. @param {Target} [target] */
export function aim(target) {
	if (!held) return;
	held.target = target;
	const others =
		target && target.index !== anywhere ? othersIn(target.zone) : [];
	const above = others.slice(0, target?.index).reverse();
	const below = others.slice(target?.index);
	held.drop.zone = target?.zone.dataset.zone ?? "";
	held.drop.above = above.map(refOf);
	held.drop.below = below.map(refOf);

	/** @type {Map<HTMLElement, string>} */
	const marks = new Map();
	if (target) marks.set(target.zone, "in");
	if (below[0]) marks.set(below[0], "above");
	else if (above[0]) marks.set(above[0], "below");
	for (const element of all("[data-drop]")) {
		if (!marks.has(element)) delete element.dataset.drop;
	}
	for (const [element, mark] of marks) {
		if (element.dataset.drop !== mark) element.dataset.drop = mark;
	}
	return below[0] ?? above[0] ?? target?.zone;
}

/** Puts the held item back where it was. */
export function cancel() {
	if (!held) return;
	aim();
	delete held.element.dataset.lifted;
	held = undefined;
	announce("Not moved.");
}

/** Lets go of the held item where it is aimed. */
export function letGo() {
	if (!held?.target) return cancel();
	const { origin, target } = held;
	const drop = { ...held.drop };
	cancel();
	const samePlace = target.index === anywhere || target.index === origin.index;
	if (target.zone === origin.zone && samePlace) return;
	dropped(drop);
	announce(`Dropped in ${target.zone.ariaLabel}.`);
}
