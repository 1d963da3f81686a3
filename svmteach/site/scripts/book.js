// Every page of the book runs this. What it exports, a test or the browser's console can import.

import "./replay.js";
import "./cells.js";
import "./progress.js";
import "./folds.js";

export * as answers from "./answers.js";
export { python } from "./python.js";
