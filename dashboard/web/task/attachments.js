// A task's files. They need the key, so they are fetched and shown as blobs.
import { taskAt } from "../lib/boards.js";
import { openDialog } from "../lib/dialog.js";
import { h, redraw } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { icon, iconButton } from "../lib/icons.js";
import { filePicker, section } from "../lib/parts.js";
import { request } from "../lib/request.js";
import { fileSize } from "../lib/text.js";
import { attach, chosenFiles, mostMegabytes } from "../lib/uploads.js";
import { undoable } from "../lib/write.js";

/** Anything else could run as the page, so it only downloads. */
const showable =
	/^(image\/(png|jpeg|gif|webp|bmp)|video\/(mp4|webm|quicktime))$/;

/** Blob addresses by path, or "" while one is on its way. @type {Map<string, string>} */
const previews = new Map();

/** @param {string} path */
async function loadPreview(path) {
	previews.set(path, "");
	try {
		const response = await request("GET", path);
		previews.set(path, URL.createObjectURL(await response.blob()));
		redraw();
	} catch {
		previews.delete(path); // the next drawing asks again
	}
}

/** @param {string} path @param {Attachment} file */
function thumbnail(path, { name, type, size }) {
	if (showable.test(type) && !previews.has(path)) loadPreview(path);
	const src = previews.get(path);
	if (!src) return h("div.thumb", icon("brief"), fileSize(size));
	if (type.startsWith("video"))
		return h("video.thumb", { src, controls: true });
	const image = () => h("img", { src, alt: name });
	return h(
		"button.thumb",
		{ onclick: () => openDialog(name, image, ".large") },
		image(),
	);
}

/** @param {Ref} task @param {Attachment[]} files @param {{removable?: boolean}} [options] */
export function gallery(task, files, { removable } = {}) {
	/** @param {Attachment} file */
	const tile = (file) => {
		const { id, name } = file;
		const path = taskAt(task, "attachments", id);
		const link = h(
			"button.name.clip.grow",
			{ title: `Download ${name}`, onclick: () => download(path, name) },
			name,
		);
		const remove = () => undoable(`Removed ${name}`, "DELETE", path);
		const tools = h(
			"div.row",
			link,
			removable && iconButton("trash", `Remove ${name}`, remove),
		);
		return h("li.tile", { key: id }, thumbnail(path, file), tools);
	};
	return h("ul.gallery", files.map(tile));
}

/** @param {Ref} ref @param {Task} task */
export function attachmentsView(ref, { attachments = [] }) {
	const picker = filePicker("Attach", (files) =>
		attach(ref, chosenFiles(files)),
	);
	const hint =
		!attachments.length &&
		h("p.muted", `Paste or drop files here, up to ${mostMegabytes} MB each.`);
	return section(
		"Attachments",
		picker,
		gallery(ref, attachments, { removable: true }),
		hint,
	);
}
