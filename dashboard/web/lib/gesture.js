// One gesture does one thing, and does it to what the person saw under the pointer.
import { closest, watchDrawing } from "./dom.js";

/** What acts when it is clicked. */
const controls = "button, label.check, [type=checkbox], [role=option]";
/** How long a person needs to notice that another control has come under the pointer. */
const reactionMs = 500;

/** @type {PointerEvent | undefined} */
let pointer;
/** The last control that was under the pointer, and when. @type {Element | null} */
let seen = null;
let seenAt = 0;

/** Looks through shields, so that a control that comes while one is up gets its own time. */
function controlUnderPointer() {
	if (!pointer) return null;
	const stack = document.elementsFromPoint(pointer.x, pointer.y);
	const top = stack.find((element) => !element.matches(".shield"));
	return closest(top ?? null, controls);
}

/** Takes the clicks at the pointer's place for a moment, or until the mouse moves on. @param {PointerEvent} place */
function shield({ x, y, pointerType }) {
	const cover = document.createElement("div");
	cover.className = "shield";
	cover.dataset.pointer = pointerType;
	cover.style.left = `${x}px`;
	cover.style.top = `${y}px`;
	cover.onmousedown = (event) => event.preventDefault(); // focus stays where it is
	if (pointerType === "mouse") cover.onpointerleave = () => cover.remove();
	(document.querySelector("dialog[open]") ?? document.body).append(cover);
	setTimeout(() => cover.remove(), reactionMs);
}

function look() {
	const control = controlUnderPointer();
	if (!control) return;
	seen = control;
	seenAt = performance.now();
}

/** A control that left for a moment, as when a press blurs a field, is still the one that was aimed at. */
function shieldNewcomer() {
	const control = controlUnderPointer();
	const aimedAt = control === seen && performance.now() - seenAt < reactionMs;
	if (pointer && control && !aimedAt) shield(pointer);
	look();
}

function shieldWhatMoves() {
	look();
	return shieldNewcomer;
}

/** What slides in arrives after its drawing. */
function shieldWhatSlid() {
	if (controlUnderPointer() !== seen) shieldNewcomer();
}

/** Keeps an event from everything else. @param {Event} event */
export function swallow(event) {
	event.preventDefault();
	event.stopPropagation();
}

/** A control marked data-repeats is one that people press several times running. @param {MouseEvent} event */
function ignoreSecondClick(event) {
	const acts = closest(event.target, `${controls}, a, [data-item]`);
	if (event.detail > 1 && acts && !acts.dataset.repeats) swallow(event);
}

/** @param {KeyboardEvent} event */
function ignoreHeldKey(event) {
	const presses = event.key === "Enter" || event.key === " ";
	const acts = closest(event.target, `${controls}, a`);
	if (event.repeat && presses && acts) swallow(event);
}

export function guardGestures() {
	/** @param {PointerEvent} event */
	const follow = (event) => {
		pointer = event;
		seen = null;
		look();
	};
	// A mouse that has rested since before the page loaded tells its place only in this way.
	addEventListener("pointerover", follow, { capture: true, once: true });
	addEventListener("pointermove", follow, true);
	addEventListener("pointerdown", follow, true);
	addEventListener("click", ignoreSecondClick, true);
	addEventListener("keydown", ignoreHeldKey, true);
	addEventListener("animationend", shieldWhatSlid, true);
	watchDrawing(shieldWhatMoves);
}
