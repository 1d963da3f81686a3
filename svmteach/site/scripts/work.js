// What the reader has done on this page, which both cells and figures need.

/** @import { Gesture } from "../../../lessonkit/drawing/render/types.js" */
/** @import { Answer } from "./answers.js" */
/** @import { Result } from "./outputs.js" */
import * as answers from "./answers.js";
import { page } from "./page.js";

/**
 * The editable cells, by their numbers.
 * @type {Map<number, {uses: number[], save(changes: Answer): void, update(result: Result): void,
 *   follow(isSame: boolean): void, ran(): string}>}
 */
export const cells = new Map();

/** @param {number} index */
export const keyOf = (index) => `${page.page}/${page.editors[index].key}`;

/** @type {(index: number) => Answer} */
export const saved = (index) => (page.editors[index] ? answers.get(keyOf(index)) : {});

/** @type {(index: number, figure: number) => Gesture[]} */
export const savedGestures = (index, figure) => saved(index).figures?.[figure] ?? [];

/** @type {(index: number, figure: number, log: Gesture[]) => void} */
export const saveGestures = (index, figure, log) =>
  cells.get(index)?.save({ figures: { ...saved(index).figures, [figure]: log } });

// As in Jupyter, other cells count as they were when they last ran.
export const answersSoFar = () => ({
  answers: Object.fromEntries([...cells].map(([index, cell]) => [index, cell.ran()])),
});
