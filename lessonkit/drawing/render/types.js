// What Python sends, what the page sends back, and the nodes that hold a frame. Types only.

/**
 * @typedef {object} Item A path, a text or a picture, or a group of points or of bars.
 * @property {string} tag
 * @property {Attributes} [set]
 * @property {string} [text]
 * @property {number[][]} [at] Points: `glyphs[which[i]]` stands at `at[i]`.
 * @property {number[][]} [boxes] Bars: `fills[which[i]]` fills `boxes[i]`.
 * @property {string} [handle] The name of what these points set.
 * @property {boolean} [editable] They are data, which a click changes.
 * @property {boolean} [tap] A click on nothing moves the handle there.
 * @property {boolean} [linked] Mark i stands for row i of the data.
 * @property {number[]} [rows] Or for these rows.
 * @property {Record<string, string>} [tips] Each mark's value, with tabs between.
 * @property {unknown} [snap]
 *
 * @typedef {Item & {at: number[][], glyphs: Item[][], which: number[], step: number[]}} Stamps
 * @typedef {Item & {boxes: number[][], fills: string[], which: number[]}} Bars
 * @typedef {{size: number[], box: number[], backdrop: Item[], contents: Item[]}} Panel
 * @typedef {{size: number[], rows: Panel[][], description: string, readouts: string[][],
 *   legend: [string, Item[]][], notice: string, hint: string, isDraft: boolean}} Frame
 * @typedef {{kind: string, id?: string, panel?: number, at?: number[], point?: number,
 *   target?: string | number | null, position?: number, snap?: unknown, isShown?: boolean,
 *   isSecondClick?: boolean, gestures?: Gesture[], value?: number, stroke?: number}} Gesture
 *   The moves of one drag have the same `stroke`.
 *
 * @typedef {{kind: string, label: string, last: number, interval: number, texts: string[]}} Control
 * @typedef {{controls: Record<string, Control>, presets: string[], can_change: boolean}} Description
 * @typedef {{place: number, text: string, disabled: boolean}} Setting
 * @typedef {Record<string, number>} Places Where each control stands.
 * @typedef {{frame?: string | null, settings: Record<string, Setting>, points?: number[] | null,
 *   edition?: number, milliseconds?: number, canUndo?: boolean}} View From exchange.py.
 * @typedef {{target: string, positions: number[]}} Wish Frames to draw ahead.
 *
 * @typedef {Record<string, string | number | boolean>} Attributes
 * @typedef {SVGGElement & {key: string, item: Stamps, current?: number}} Group
 * @typedef {SVGSVGElement & {backdrop: Element, window: Element, contents: Element,
 *   highlights: Element, box: number[]}} PanelNode
 * @typedef {{panel: PanelNode, group: Group, index: number, point?: number}} Mark A point or a bar.
 */

export {};
