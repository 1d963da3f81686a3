// What describing.py, reading.py and marking.py send. Types only.

/**
 * @typedef {object} Plane A picture to tap.
 * @property {import("../drawing/render/types.js").Frame} frame
 * @property {number[]} origin Where (0, 0) is, in the first panel's pixels.
 * @property {number[]} scale Pixels per unit.
 * @property {number[]} box The left, top, right and bottom of the plotting area.
 * @property {number[][]} places Where the options are.
 * @property {number} step
 *
 * @typedef {object} Field
 * @property {string} kind
 * @property {string} label
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {string} symbols
 * @property {string[]} keys
 * @property {[name: string, text: string][]} options
 * @property {Field[]} members
 * @property {Plane | null} plane
 *
 * @typedef {{names: string[], hasFormulas: boolean, advice: string}} Derivation
 * @typedef {{mathml: string, problem: string, note: string, around?: string[], value?: number}} Preview
 * @typedef {{name: string, state: string, message: string, mistake: string}} Mark
 * @typedef {string[][]} Values For each field, the text of each input.
 *
 * @typedef {object} Inputs The inputs of one field. A change fires an "input" event that bubbles.
 * @property {number} size
 * @property {() => string[]} texts
 * @property {(texts: string[]) => void} fill
 */

export {};
