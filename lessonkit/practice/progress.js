// What the study page and the exam share. Each topic's state is read here, and decided by Python.

/** @import { Event } from "../record/events.js" */
/** @import { Host } from "../views/types.js" */
import { add, make } from "../dom.js";

/** @typedef {{chapter: number, heading: string, notebook: string}} Section */

const SLOW = 400; // milliseconds, after which the page says that it is at work

/** @type {(events: Event[]) => Map<string, string>} A topic that is not there is new. */
export const topicStates = (events) =>
  new Map(events.filter(({ kind }) => kind === "standing").map(({ key, state }) => [key, state]));

/** @type {(section: Section, host: Host) => HTMLElement} */
export function sectionLink({ chapter, heading, notebook }, host) {
  const words = `chapter ${chapter}, “${heading}”`;
  if (!notebook || !host.link) return make("span", {}, words);
  const link = make("a", {}, words);
  host.link(link, notebook, heading);
  return link;
}

/**
 * Requests go one at a time. The events of each reply are recorded, and then it is shown.
 *
 * @type {(parent: HTMLElement, host: Host, show: (reply: any) => void) =>
 *   {ask: (request: object) => Promise<boolean>, isBusy: () => boolean}}
 */
export function createAsker(parent, host, show) {
  const status = add(parent, "p", { className: "svm-waiting", role: "status" });
  let [queue, waiting] = [Promise.resolve(true), 0];

  /** @param {object} request */
  async function exchange(request) {
    const slow = setTimeout(() => (status.textContent = "One moment…"), SLOW);
    let trouble = "";
    const reply = await host.request(request).catch((error) => {
      trouble = error.message;
    });
    clearTimeout(slow);
    status.textContent = trouble;
    for (const event of reply?.events ?? []) host.record.add(event);
    waiting -= 1;
    parent.ariaBusy = String(waiting > 0);
    if (reply) show(reply);
    return Boolean(reply);
  }

  return {
    isBusy: () => waiting > 0,
    ask(request) {
      waiting += 1;
      parent.ariaBusy = "true";
      queue = queue.then(() => exchange(request));
      return queue;
    },
  };
}

// On the web a request loads Python, which a reader who is elsewhere on the page does not need.
/** @type {(element: Element, action: () => void) => void} */
export function whenInSight(element, action) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    action();
  });
  observer.observe(element);
}
