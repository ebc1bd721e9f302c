// The shapes that the server sends, and those that the page's modules share. The underscore keeps this file out of the binary.

type Child =
	| import("./lib/dom.js").VNode
	| string
	| number
	| false
	| null
	| undefined
	| Child[];
type Handler<E> = (event: E, element: HTMLInputElement) => unknown;
/** Attributes and event handlers, and the few names that dom.js treats specially. */
type Props = {
	[K in keyof HTMLElementEventMap as `on${K}`]?: Handler<
		HTMLElementEventMap[K]
	>;
} & {
	key?: string;
	style?: Record<string, string | number>;
	/** Runs once the element is in the page. */
	mount?: (element: HTMLElement) => unknown;
	[attribute: string]: unknown;
};
type Args = Record<string, unknown>;
type Route = { session: string; view: string; task: string; all: string };
type Resource<T> = { data?: T; error?: Error; loading?: Promise<void> };
type Draft = {
	text: string;
	/** The saved value that the typing started from. */
	base?: unknown;
	/** What its box was called, and the address of the page that had it. A choice has neither. */
	label?: string;
	place?: string;
	/** Its editor was closed without saving. */
	shelved?: boolean;
};
type Ref = { id: string; session: string };
/** Where a card was dropped, and the cards above and below it, nearest first. */
type Drop = {
	item: Ref;
	/** Who held the task when the card was picked up, and whether they were still at work on it. */
	seen: { holder: string; live: boolean };
	/** Where the task stood then. */
	stood: { status: string; sprint: string };
	from: string;
	zone: string;
	above: Ref[];
	below: Ref[];
};
type Option = string | [value: string, label: string];
type FormField = {
	name: string;
	label: string;
	value?: string;
	type?: string;
	options?: Option[];
	hint?: string;
	required?: boolean;
	/** Its value comes from where the form was opened, so it overrules an earlier choice. */
	given?: boolean;
};

type Column = {
	id: string;
	label: string;
	hidden?: boolean;
	optional?: boolean;
	count: number;
};
type Card = {
	id: string;
	title: string;
	status: string;
	createdBy: string;
} & Partial<
	Record<
		| "session"
		| "priority"
		| "type"
		| "parent"
		| "sprint"
		| "assignee"
		| "holder"
		| "claim"
		| "due"
		| "deferred"
		| "closedAt"
		| "dropped"
		| "shelved",
		string
	> &
		Record<
			| "human"
			| "stale"
			| "dueSoon"
			| "overdue"
			| "unprepared"
			| "rework"
			| "question"
			| "ready"
			| "next",
			boolean
		> &
		Record<"points" | "met" | "criteria" | "notes", number> &
		Record<"tags" | "dependsOn" | "waitsOn", string[]>
>;
type Board = {
	session: string;
	director?: string;
	columns: Column[];
	cards: Card[];
	epics: Card[];
	inbox: number;
	wipLimit?: number;
	tags: string[];
	names: string[];
};
type Session = {
	id?: string;
	name: string;
	origin: string;
	open: number;
	total: number;
	inbox: number;
	active?: boolean;
	offered?: boolean;
	error?: string;
};
type Sessions = { session: string; director?: string; sessions: Session[] };

type Criterion = {
	text: string;
	prerequisite?: boolean;
	done?: boolean;
	by?: string;
	evidence?: string;
};
type Question = { id: string; text: string; options?: string[] } & Partial<
	Record<"recommend" | "by" | "at" | "answer" | "answeredAt", string>
>;
type Handoff = { id: string; summary: string } & Partial<
	Record<
		| "branch"
		| "commit"
		| "verify"
		| "by"
		| "person"
		| "at"
		| "verdict"
		| "decidedBy"
		| "feedback",
		string
	> &
		Record<
			"files" | "checks" | "attachments" | "warnings" | "violations",
			string[]
		>
>;
type Attachment = { id: string; name: string; type: string; size: number };
type Task = {
	id: string;
	title: string;
	status: string;
	source: string;
	points?: number;
	human?: boolean;
	noReview?: boolean;
	criteria?: Criterion[];
	claim?: { by: string; kind: string; at: string };
	questions?: Question[];
	handoffs?: Handoff[];
	attachments?: Attachment[];
	work?: Work;
	/** The numbers of overtaken notes, each with that of the note that corrects it. */
	corrections?: { note: number; by: number }[];
} & Partial<
	Record<
		| "description"
		| "dropReason"
		| "duplicateOf"
		| "fromTask"
		| "priority"
		| "type"
		| "parent"
		| "sprint"
		| "milestone"
		| "assignee"
		| "due"
		| "defer",
		string
	> &
		Record<
			"session" | "externalId" | "createdBy" | "createdAt" | "updatedAt",
			string
		> &
		Record<
			"tags" | "dependsOn" | "context" | "scope" | "unlock" | "notes",
			string[]
		>
>;
type Reference = {
	name: string;
	rule?: boolean;
	state: string;
	file?: string;
	line?: number;
};
type InboxItem = Ref & {
	kind: string;
	title: string;
	at?: string;
	text?: string;
	question?: Question;
	handoff?: Handoff;
	work?: Work;
	criteria?: { number: number; text: string }[];
};
type Change = {
	task?: string;
	field?: string;
	item?: number;
	old?: unknown;
	new?: unknown;
	/** What a list grew by, in place of old and new. */
	added?: unknown;
};
type Happening = Ref & {
	kind: string;
	title: string;
	at: string;
	by?: string;
	text?: string;
};
type DayCount = { day: string; opened: number; finished: number };
type Digest = {
	sum: string;
	since?: string;
	items: Happening[];
	days: DayCount[];
};
/** What an import did, or would do, to one session. */
type Summary = Record<"session" | "format", string> &
	Record<"added" | "updated" | "unchanged", number> &
	Record<"skipped" | "kept", { id: string; reason: string }[]> & {
		warnings: string[];
		facts?: Record<"added" | "replaced" | "unchanged", number>;
		toAdd?: string[];
		toUpdate?: string[];
	};
type Entry = {
	id: string;
	at: string;
	by: string;
	op: string;
	undoes?: string;
	about?: string;
	changes: Change[];
	told: string[];
	labels: string[];
	lines: { task?: string; title?: string; text: string }[];
};
type Fact = {
	id: string;
	text: string;
	tags?: string[];
	paths?: string[];
	rivals?: string[];
	drift?: {
		changed?: string[];
		gone?: string[];
		moved?: Record<string, string>;
	};
} & Partial<
	Record<
		| "question"
		| "task"
		| "epic"
		| "by"
		| "at"
		| "confirmedAt"
		| "reason"
		| "replacedBy",
		string
	> &
		Record<"decision" | "pinned" | "retired" | "stale", boolean>
>;
type Commit = { hash: string; subject: string; at: string };
type ChangedFile = {
	path: string;
	oldPath?: string;
	status: string;
	added: number;
	removed: number;
	binary?: boolean;
	size: number;
	mode?: string;
	flag?: string;
	folded?: string;
	patch?: string;
};
type Diff = { commits: Commit[]; files: ChangedFile[] };
type Work = { branch?: string; worktree?: string; commits?: Commit[] };
/** What a change expects of its task. */
type Standing = { status: string; holder: string };
type Brief = { brief: string; sections: { name: string; text: string }[] };
type Group = {
	name: string;
	done: number;
	total: number;
	donePoints: number;
	points: number;
	cards: Card[];
} & Partial<Record<"id" | "state" | "goal" | "start" | "end" | "due", string>>;
type Plan = {
	sprints: Group[];
	unscheduled: Group;
	epics: Group[];
	milestones: Group[];
};
type Setting = {
	key: string;
	rule: boolean;
	kind: string;
	help: string;
	value?: unknown;
};
type Config = { settings: Setting[]; columns: Column[] };
type SyncState = {
	remote?: string;
	succeeded?: string;
	error?: string;
	notice?: string;
	noticedAt?: string;
	trouble?: "held" | "failed" | "stale";
	/** The home's state has those of the shared boards, which have the rest. */
	shared?: SyncState[];
	session?: string;
	people?: string[];
	refusal?: string;
};
/** A task that a search found. */
type Hit = Ref & {
	title: string;
	status: string;
	exact?: boolean;
	partial?: boolean;
};
