// What a view's script is given, in Jupyter and on the web. Types only.

/**
 * @typedef {object} Host
 * @property {(request: object) => Promise<any>} request Gives what `View.respond` returns. It
 *   fails with an Error whose message is a sentence for the student.
 * @property {(element: Element) => void} typeset Sets the $TeX$ in an element that is in the page,
 *   except inside the class `mathjax_ignore`.
 * @property {(link: HTMLAnchorElement, notebook: string, heading: string) => void} [link] Makes it
 *   lead to a heading of a notebook, which is named without its suffix.
 * @property {import("../record/record.js").LearnerRecord} record It is whole when `mount` is called.
 *
 * @typedef {(element: HTMLElement, description: any, host: Host) => unknown} Mount
 */

export {};
