// What the reader has done in this page's editable cells, which both cells and figures need.
//
// source    the text in the cell        ran       the text when it last ran to its end
// earlier   a text that was replaced    verdict   the last verdict, without its picture
// figures   the gestures made on each of its figures

/** @import { Gesture } from "../../../lessonkit/drawing/render/types.js" */
/** @import { Result, Verdict } from "./outputs.js" */
import { isOldAnswer } from "../../../lessonkit/record/files.js";
import { page } from "./page.js";
import { record } from "./record.js";

/**
 * @typedef {{source?: string, ran?: string, earlier?: string, verdict?: Verdict,
 *   figures?: Record<number, Gesture[]>}} Work
 */

/**
 * The editable cells, by their numbers.
 * @type {Map<number, {uses: number[], update(result: Result): void, follow(isSame: boolean): void,
 *   runAgain(): void, ran(): string}>}
 */
export const cells = new Map();

/** @type {Map<number, {text: string, logs: Gesture[][]}>} */
const gestures = new Map();

/** @type {(index: number, kind: string) => import("../../../lessonkit/record/events.js").Event[]} */
export const eventsOf = (index, kind) =>
  record.events().filter((event) => event.kind === kind && event.key === page.editors[index].key);

/** @type {(index: number) => Work} */
export function saved(index) {
  if (!page.editors[index]) return {};
  const work = record.newest("cell", page.editors[index].key) ?? eventsOf(index, "old-cell").at(-1);
  if (!work || !isOldAnswer(work)) return {};
  const { source, ran, earlier, verdict, figures } = work;
  return { source, ran, earlier, verdict, figures };
}

/** @param {number} index */
export const isEdited = (index) =>
  (saved(index).ran ?? page.sources[index]) !== page.sources[index];

/** @type {(index: number, changes: Work) => void} */
export function save(index, changes) {
  record.add({ kind: "cell", key: page.editors[index].key, ...saved(index), ...changes });
  if ("figures" in changes) takeGestures(index);
}

// A figure holds on to its log, so the log is changed in place. True if there was a change.
/** @param {number} index */
export function takeGestures(index) {
  const { figures = {} } = saved(index);
  const { text = "{}", logs = [] } = gestures.get(index) ?? {};
  const now = JSON.stringify(figures);
  gestures.set(index, { text: now, logs });
  if (now === text) return false;
  for (const figure of Object.keys({ ...logs, ...figures }).map(Number)) {
    logs[figure] ??= [];
    logs[figure].splice(0, Infinity, ...(figures[figure] ?? []));
  }
  return true;
}

/** @type {(index: number, figure: number) => Gesture[]} */
export function savedGestures(index, figure) {
  takeGestures(index);
  const logs = gestures.get(index)?.logs ?? [];
  logs[figure] ??= [];
  return logs[figure];
}

/** @type {(index: number, figure: number, log: Gesture[]) => void} */
export function saveGestures(index, figure, log) {
  if (cells.has(index)) save(index, { figures: { ...saved(index).figures, [figure]: log } });
}

// As in Jupyter, other cells count as they were when they last ran.
export const answersSoFar = () => ({
  answers: Object.fromEntries([...cells].map(([index, cell]) => [index, cell.ran()])),
});
