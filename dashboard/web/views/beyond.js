// All but the board, which loads once the board is on screen.
import {activityView} from "./activity.js"
import {inboxView} from "./inbox.js"
import {briefView, decisionsView} from "./memory.js"
import {planView} from "./plan.js"
import {settingsView} from "./settings.js"

export {panel} from "../task/panel.js"
export {dropOnPlan} from "./plan.js"

export const views = new Map(
	Object.entries({inbox: inboxView, plan: planView, activity: activityView, decisions: decisionsView, brief: briefView, settings: settingsView})
)
