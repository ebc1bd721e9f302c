// The sync button, the line that says a board is shared, and the choice of a remote.
import { read } from "../lib/cache.js";
import { h, redraw } from "../lib/dom.js";
import { openForm } from "../lib/form.js";
import { icon } from "../lib/icons.js";
import { href, route } from "../lib/route.js";
import { store, stored } from "../lib/storage.js";
import { ago } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { write } from "../lib/write.js";

const path = "/api/sync";
let syncing = false;
const settingsHref = () => href({ view: "settings", task: "", all: "" });

/** @returns {SyncState} */
export const syncState = () => read(path).data ?? {};

/** @param {{remote?: string, sendHeld?: boolean}} how */
export async function sync(how) {
	syncing = true;
	redraw();
	const done = await write("POST", path, how);
	syncing = false;
	redraw();
	return done;
}

export async function removeRemote() {
	if (await write("DELETE", path))
		toast("This machine no longer syncs. Its boards stay as they are.");
}

/** Says once what a sync had to tell, also one that ran in the background. Settings keeps it. @param {SyncState} state */
function tellNotice({ notice, noticedAt, session, remote }) {
	const name = session ? `kanban.sync-notice ${remote}` : "kanban.sync-notice";
	if (!notice || stored(name) === noticedAt) return;
	store(name, noticedAt);
	toast(`Sync: ${notice}`, { lasting: true, href: settingsHref() });
}

export function chooseRemote() {
	const fields = [
		{
			name: "remote",
			label: "Remote URL",
			required: true,
			hint: "git@example.com:you/kanban.git",
		},
	];
	const about =
		"Give a private git repository. Your boards are merged with it, and with every machine that uses it.";
	openForm(
		{ title: "Set up sync", subject: path, action: "Sync", fields, about },
		({ remote }) => sync({ remote }),
	);
}

/** @param {SyncState} state */
function labelOf({ remote, succeeded, trouble }) {
	if (syncing) return "Syncing…";
	if (!remote) return "Set up sync";
	if (trouble === "held") return "Changes held back";
	if (trouble === "failed") return "Sync failed";
	return succeeded ? ["Synced ", ago(succeeded)] : "Sync now";
}

/** @param {SyncState} state */
export const sharedBy = ({ people }) =>
	people ? `Shared by ${people.join(", ")}` : "Shared";

/** @param {SyncState} state */
const sharedLink = (state) =>
	h(
		"a.nav",
		{ href: settingsHref(), title: `${sharedBy(state)}: ${state.remote}` },
		icon(state.refusal ? "warning" : "link"),
		h("span.clip", state.refusal ? "Shared, read-only" : sharedBy(state)),
	);

/** The one button speaks for the sync that most needs a look. @param {SyncState[]} states */
const mostPressing = (states) =>
	states.find(({ error }) => error) ??
	states.find(({ trouble }) => trouble) ??
	states.find(({ remote }) => remote) ??
	{};

export function syncLines() {
	const own = syncState();
	const { shared = [] } = own;
	for (const state of [own, ...shared]) tellNotice(state);
	const onScreen = shared.filter(
		({ session }) => route.all || session === route.session,
	);
	const state = mostPressing([...onScreen, own]);
	const { remote, error, trouble } = state;
	const onclick = () => {
		if (syncing) return;
		if (remote) sync({});
		else chooseRemote();
	};
	const title = error ?? (remote && `Sync now with ${remote}`);
	const syncButton = h(
		"button.nav",
		{ onclick, title, "aria-busy": syncing },
		icon(trouble ? "warning" : "sync"),
		h("span.clip", labelOf(state)),
	);
	return [!route.all && onScreen.map(sharedLink), syncButton];
}
