// The way from Jupyter's page to the kernel: a line for each view, and the record's store.

/** @import { Model } from "../drawing/render/connection.js" */
/** @import { Event } from "../record/events.js" */
/** @import { Store } from "../record/record.js" */
import { watchChannel } from "../drawing/render/connection.js";

/** @typedef {{ask(message: object): Promise<any>, isOpen(): boolean, close(): void}} Line */

const STOPPED = "Python has stopped, so nothing is checked. Choose Run ▸ Run All Cells. ";
const SILENT = "Python does not answer. If it is not busy, choose Run ▸ Run All Cells.";
const UNSAVED = "Your newest answers are not saved until Python runs again.";
const PATIENCE = 30_000; // milliseconds
const BATCH = 500; // events in a message. Jupyter's server refuses one above 10 MB.

/** @type {(model: Model, onStopped: (words: string) => void) => Promise<Line>} */
export async function openLine(model, onStopped) {
  /** @type {Map<string, {resolve(answer: unknown): void, reject(error: Error): void}>} */
  const waiting = new Map();
  function giveUp() {
    for (const { reject } of waiting.values()) reject(new Error(STOPPED));
  }
  const { channel, hasStopped, close } = await watchChannel(model, () => {
    onStopped(STOPPED);
    giveUp();
  });
  /** @param {{id: string}} answer */
  const receive = (answer) => waiting.get(answer.id)?.resolve(answer);
  channel.on("msg:custom", receive);

  return {
    isOpen: () => !hasStopped(),
    ask(message) {
      if (hasStopped()) return Promise.reject(new Error(STOPPED));
      const id = String(Math.random());
      return new Promise((resolve, reject) => {
        waiting.set(id, { resolve, reject });
        setTimeout(() => reject(new Error(SILENT)), PATIENCE);
        channel.send({ ...message, id });
      }).finally(() => waiting.delete(id));
    },
    close() {
      close();
      channel.off("msg:custom", receive);
      giveUp();
    },
  };
}

// Events wait here until a kernel says that it has written them, so a restart loses none.
export function createKernelStore() {
  /** @type {Set<Line>} */
  const lines = new Set();
  /** @type {Map<string, Event>} */
  const unsaved = new Map();
  /** @type {Parameters<Store["open"]>[0]} */
  let listener;
  /** @type {(value?: any) => void} */
  let onOpen;
  let mark = ""; // how much of the kernel's record is here
  let [isRefreshing, isDue] = [false, false];

  /** @type {(line: Line, request?: object) => Promise<any>} */
  async function exchange(line, request) {
    const events = [...unsaved.values()].slice(0, BATCH);
    const answer = await line.ask({ events, mark, request });
    if (answer.isKept) for (const { id } of events) unsaved.delete(id);
    mark = answer.mark;
    listener.receive(answer.events);
    listener.report(answer.notice);
    onOpen();
    isDue ||= answer.isKept && unsaved.size > 0;
    return answer;
  }

  async function refresh() {
    isDue = true;
    if (isRefreshing) return;
    isRefreshing = true;
    while (isDue) {
      isDue = false;
      const line = [...lines].findLast((line) => line.isOpen());
      const answer = line && (await exchange(line).catch(() => null));
      if (!answer && unsaved.size) listener.report(UNSAVED);
      isDue ||= !answer && [...lines].some((line) => line.isOpen());
    }
    isRefreshing = false;
  }

  return {
    exchange,
    refresh,
    /** @type {Store["open"]} */
    open(given) {
      listener = given;
      return new Promise((resolve) => (onOpen = resolve));
    },
    /** @type {Store["save"]} */
    async save(added, dropped) {
      for (const { id } of dropped) unsaved.delete(id);
      for (const event of added) unsaved.set(event.id, event);
      refresh();
    },
    /** @param {Line} line */
    use(line) {
      lines.add(line);
      refresh();
    },
    /** @param {Line} line */
    release(line) {
      lines.delete(line);
      line.close();
    },
  };
}
