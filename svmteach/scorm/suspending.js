// A record of any length in the 4,096 characters of suspend_data. docs/class.md has the format.

/** @import { Event, NewEvent } from "../../lessonkit/record/events.js" */

const [VERSION, ROOM] = [1, 4096];
const LONGEST_STREAK = 3; // mastery.py asks for no more
export const STATES = ["new", "weak", "improving", "mastered"];

/** @type {(events: Event[]) => Event[]} Of each question, the attempt or the help that counts. */
export function firstTries(events) {
  const first = new Map();
  for (const event of events) {
    const counts = event.topic && ["attempt", "hint"].includes(event.kind);
    if (counts && !first.has(event.key)) first.set(event.key, event);
  }
  return [...first.values()];
}

/** @param {Event} event */
export const isRight = ({ correct, helped }) => correct === true && !helped;

/** @type {(events: Event[], topic: string) => {now: number, best: number}} Places in STATES. */
export function levels(events, topic) {
  const noted = events.filter(({ kind, key }) => kind === "standing" && key === topic);
  const all = noted.map(({ state }) => STATES.indexOf(state));
  return { now: all.at(-1) ?? 0, best: Math.max(0, ...all) };
}

/** @type {(tries: Event[]) => string} The last few, after a "w" if any before them was wrong. */
function outcomes(tries) {
  const letters = tries.map((event) => (isRight(event) ? "r" : "w")).join("");
  const earlier = letters.slice(0, -LONGEST_STREAK).includes("w") ? "w" : "";
  return earlier + letters.slice(-LONGEST_STREAK);
}

/** @param {unknown} value In ASCII, since an LMS may count bytes. */
const asText = (value) =>
  JSON.stringify(value).replace(
    /[^ -~]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** @type {(events: Event[], topics: string[]) => string} */
export function suspended(events, topics) {
  const asked = events.findLast(({ kind }) => kind === "asked");
  const tries = firstTries(events);
  /** @type {Record<string, unknown[]>} */
  const summary = {};
  for (const topic of topics) {
    const past = tries.filter((event) => event.topic === topic && event.key !== asked?.key);
    const minute = Math.floor((past.at(-1)?.time ?? 0) / 60_000);
    const { now, best } = levels(events, topic);
    if (past.length || best) summary[topic] = [outcomes(past), minute, now, best];
  }

  // What decides the current question's outcome is always kept. Its texts are, if they fit.
  const key = asked?.key ?? "";
  const ours = events.filter((event) => event.key === key || event.key.startsWith(`${key}/`));
  /** @type {Map<Event, object>} */
  const kept = new Map();
  for (const event of ours) {
    const { kind, correct, helped, which } = event;
    if (kind === "hint" || tries.includes(event)) kept.set(event, { kind, correct, helped, which });
  }
  const text = () =>
    asText([VERSION, summary, key, ours.flatMap((event) => kept.get(event) ?? [])]);
  const drafts = ours.filter(({ kind }) => kind === "draft");
  const lastTry = ours.filter(({ kind, inSteps }) => kind === "attempt" && !inSteps).slice(-1);
  for (const event of new Set([...drafts.filter((e) => e.key === key), ...lastTry, ...drafts])) {
    const [before, { id, time, topic, ...fields }] = [kept.get(event), event];
    kept.set(event, { ...fields, key: event.key.slice(key.length) });
    if (text().length <= ROOM) continue;
    if (before) kept.set(event, before);
    else kept.delete(event);
  }
  return text();
}

/** @type {(text: string, study: string, topics: string[]) => Event[]} It throws if it is damaged. */
export function resumed(text, study, topics) {
  const [version, summary, key, current] = JSON.parse(text);
  if (version !== VERSION) throw new Error(`The format is ${version}.`);
  const start = Date.now() - 10_000; // the last device's clock may have been ahead
  /** @type {Event[]} */
  const events = [];
  /** @type {(event: NewEvent, time?: number) => void} */
  function add(event, time = start) {
    const count = events.length;
    events.push({ ...event, id: `resumed ${count}`, time: Math.min(time, start) + count });
  }
  for (const topic of topics.filter((name) => Object.hasOwn(summary, name))) {
    const [letters, minute, now, best] = summary[topic];
    for (const [i, letter] of [...letters].entries()) {
      const attempt = { kind: "attempt", key: `${topic}/earlier-${i}`, topic };
      add({ ...attempt, correct: letter === "r" }, minute * 60_000);
    }
    for (const level of [best, now]) add({ kind: "standing", key: topic, state: STATES[level] });
  }
  const topic = key.slice(0, key.lastIndexOf("/"));
  if (!topics.includes(topic)) return events;
  add({ kind: "asked", key, topic, study });
  for (const event of current) add({ ...event, key: key + (event.key ?? ""), topic });
  return events;
}
