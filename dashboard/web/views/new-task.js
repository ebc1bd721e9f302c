// The form for a new task.
import { at } from "../lib/boards.js";
import { openForm } from "../lib/form.js";
import { route, taskHref } from "../lib/route.js";
import { toast } from "../lib/toast.js";
import { write } from "../lib/write.js";
import { priorities, sessions, statuses } from "./data.js";

/** @param {Record<string, string>} values */
async function create({ session = route.session, priority, ...rest }) {
	const body = { ...rest, priority: priority === "medium" ? "" : priority };
	const task = await write("POST", at(session, "tasks"), body);
	if (task)
		toast(`Created ${task.id}`, { href: taskHref({ session, id: task.id }) });
	return task;
}

/** @param {string} [column] */
export function newTask(column) {
	/** @type {FormField[]} */
	const fields = [
		{
			name: "title",
			label: "Title",
			required: true,
			hint: "What needs doing?",
		},
		{
			name: "description",
			label: "Description",
			type: "lines",
			hint: "Details, in Markdown",
		},
		{
			name: "status",
			label: "Status",
			options: statuses(),
			value: column ?? "todo",
			given: Boolean(column),
		},
		{
			name: "priority",
			label: "Priority",
			options: priorities,
			value: "medium",
		},
		{ name: "tags", label: "Tags", hint: "Separated by commas" },
	];
	if (route.all) {
		const options = sessions().data?.sessions.map(({ name }) => name) ?? [];
		fields.push({
			name: "session",
			label: "Board",
			options,
			value: route.session,
			given: true,
		});
	}
	const subject = at(route.session, "tasks");
	openForm(
		{ title: "New task", subject, action: "Create task", fields },
		create,
	);
}
