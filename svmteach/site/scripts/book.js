// Every page of the book runs this. What it exports, a test or the browser's console can import.

import "./replay.js";
import "./cells.js";
import "./views.js";
import "./progress.js";
import "./predictions.js";
import "./keeping.js";
import "./offline.js";
import "./folds.js";
import "./menus.js";
import "./following.js";
import "./front.js";
import "./scrolling.js";
import "./arrival.js";

export { python } from "./python.js";
export { record } from "./record.js";
