// The page's side of Python: it starts the worker when first asked, and says how far it has got.

import { add, make } from "../../../lessonkit/dom.js";
import { isLive, page, root } from "./page.js";

/**
 * @typedef {{cell: number, [more: string]: unknown}} Request
 * @typedef {any} Reply What `Session.handle` of session.py gives.
 * @typedef {{make(): Request, resolve(reply: Reply): void, reject(error: Error): void}} Waiting
 * @typedef {{loading?: string, fraction?: number, slowness?: number, running?: boolean,
 *   again?: boolean, reply: string, failure?: string, crash?: string}} News From the worker.
 */

class Python extends EventTarget {
  failure = ""; // why there is no Python
  hasRun = false;
  isReady = false;
  #PATIENCE = 20; // seconds for one cell, on a quick device
  /** @type {Waiting[]} */
  #queue = [];
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Waiting | null} */
  #current = null;
  #watchdog = 0;
  #advice = ""; // if the current request runs what a reader typed, and so may never end
  slowness = 1;
  bar = make("div", { className: "svm-loading", hidden: true });
  words = add(this.bar, "span", { role: "status" });
  progress = add(this.bar, "progress", { ariaLabel: "Loading" });
  #close = add(this.bar, "button", { textContent: "Close", onclick: () => this.#end() });

  constructor() {
    super();
    if (!isLive) return;
    document.body.append(this.bar);
    this.#close.style.pointerEvents = "auto"; // the bar itself may let clicks through
    if (location.protocol !== "file:") {
      document.body.classList.add("svm-has-python");
      return;
    }
    this.failure = "A browser does not run Python for a book that is opened from a folder.";
    const textContent = `${this.failure} Here the main sliders work, and answers are not checked.`;
    const line = add(document.body, "p", { className: "svm-no-python", textContent });
    document.querySelector("article h1")?.after(line);
  }

  // Requests go one at a time, so that stopping one loses no other. `make` gives the request when
  // its turn comes. It fails with `isStopped` set if it was stopped, or ran for too long.
  /** @type {(make: () => Request) => Promise<Reply>} */
  ask(make) {
    return new Promise((resolve, reject) => {
      this.#queue.push({ make, resolve, reject });
      this.#next();
    });
  }

  start() {
    if (this.#worker || location.protocol === "file:") return;
    this.#say("Loading Python", 0);
    this.#worker = new Worker(new URL("_static/svm-worker.js", root), { type: "module" });
    this.#worker.onerror = (event) => this.#fail(event.message ?? "Its script is missing");
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.postMessage({ page });
  }

  /** @param {string} why */
  stop(why) {
    const stopped = this.#current;
    this.#end();
    stopped?.reject(Object.assign(new Error(why), { isStopped: true }));
    this.#next();
  }

  #next() {
    if (this.#current || !this.#queue.length) return;
    if (!this.isReady) return this.start();
    [this.#current] = this.#queue.splice(0, 1);
    const request = this.#current.make();
    this.#advice = page.editable.includes(request.cell)
      ? "Does every loop in it come to an end?"
      : "";
    if ("view" in request) this.#advice = "Write your answer in a simpler way.";
    this.#worker?.postMessage({ request });
  }

  /** @param {News} news */
  #receive({ loading, fraction, slowness, running, again, reply, failure, crash }) {
    clearTimeout(this.#watchdog);
    if (failure) return this.#fail(failure);
    if (crash) return this.stop(`Python stopped: ${crash}`);
    if (loading) return this.#say(loading, fraction);
    this.bar.hidden = true;
    if (running) return this.#watch();
    if (again && this.#current) {
      this.#queue.unshift(this.#current);
      this.#current = null;
    }
    if (slowness) {
      Object.assign(this, { slowness, isReady: true, hasRun: true, failure: "" });
      // Figures come back to what they showed before anything that waits is done.
      const waiting = this.#queue.splice(0);
      this.dispatchEvent(new Event("ready"));
      this.#queue.push(...waiting);
    } else {
      const asker = this.#current;
      this.#current = null;
      const answer = JSON.parse(reply);
      this.dispatchEvent(new CustomEvent("cells", { detail: answer.cells }));
      asker?.resolve(answer);
    }
    // After whoever waited for the reply, so that the next request is made from what they did.
    queueMicrotask(() => this.#next());
  }

  #watch() {
    const seconds = Math.round(this.#PATIENCE * this.slowness);
    const why = `It was stopped after ${seconds} seconds. ${this.#advice}`;
    if (!this.#advice) return;
    this.#watchdog = setTimeout(() => this.stop(why), 1000 * seconds);
  }

  /** @type {(words: string, fraction?: number) => void} */
  #say(words, fraction) {
    if (this.words.textContent !== words) this.words.textContent = words;
    if (fraction === undefined) this.progress.removeAttribute("value");
    else this.progress.value = fraction;
    this.bar.hidden = this.progress.hidden = false;
    this.#close.hidden = true;
  }

  #end() {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = this.#current = null;
    this.isReady = false;
    this.bar.hidden = true;
  }

  /** @param {string} cause */
  #fail(cause) {
    const waiting = [this.#current, ...this.#queue.splice(0)];
    this.#end();
    this.failure = `Python could not load. ${cause.replace(/\.$/, "")}.`;
    this.#say(`${this.failure} The main sliders still work. Reload the page to try again. `);
    [this.progress.hidden, this.#close.hidden] = [true, false];
    document.body.classList.toggle("svm-has-python", this.hasRun);
    for (const one of waiting) one?.reject(new Error(this.failure));
    this.dispatchEvent(new Event("failure"));
  }
}

export const python = new Python();
