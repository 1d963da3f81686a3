// What both hosts do for a view.

/** @import { Host, Mount } from "./types.js" */
import { add } from "../dom.js";
import { showTrouble } from "../record/box.js";

/** @param {{reply?: unknown, error?: string, cause?: string}} outcome From view.py. */
export function replyOf({ reply, error, cause }) {
  if (cause) console.warn(cause);
  if (error) throw new Error(error);
  return reply;
}

/** @type {(box: HTMLElement, mount: Mount, description: unknown, host: Host) => void} */
export function mountIn(box, mount, description, host) {
  const element = add(box, "div");
  /** @param {() => void} listener */
  function onChange(listener) {
    // A view that has left the page does not need the news, and must not be kept alive by it.
    const stop = host.record.onChange(() => (box.parentNode ? listener() : stop()));
    return stop;
  }
  const record = { ...host.record, onChange };
  showTrouble(box, record);
  mount(element, description, { ...host, record });
}
