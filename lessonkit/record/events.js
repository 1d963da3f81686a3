// A set of events that only grows. events.py keeps the same rules.

/**
 * @typedef {{kind: string, key: string, [field: string]: any}} NewEvent
 * @typedef {NewEvent & {id: string, time: number}} Event
 */

const ONLY_THE_NEWEST = ["draft", "cell", "name"];

/** @type {(event: any) => boolean} Of anything that a file may hold. */
export const isEvent = (event) =>
  Number.isFinite(event?.time) &&
  [event.id, event.kind, event.key].every((text) => typeof text === "string");

/** @type {(a: Event, b: Event) => number} */
const byTime = (a, b) => a.time - b.time || Number(a.id > b.id) - Number(a.id < b.id);

/** @param {NewEvent} event */
const slotOf = ({ kind, key, id }) =>
  ONLY_THE_NEWEST.includes(kind) ? `${kind} ${key}` : ` ${id}`;

export class Events {
  /** @type {Map<string, Event>} */
  #bySlot = new Map();
  /** @type {Event[] | null} */
  #sorted = null;
  #latest = 0;

  // Oldest first.
  all() {
    this.#sorted ??= [...this.#bySlot.values()].sort(byTime);
    return this.#sorted;
  }

  // Only for the kinds of which one is kept.
  /** @type {(kind: string, key: string) => Event | undefined} */
  newest(kind, key) {
    return this.#bySlot.get(slotOf({ kind, key }));
  }

  // It comes after the event that it replaces, even if another device's clock was ahead.
  /** @type {(event: NewEvent) => Event} */
  stamped(event) {
    const [high, low] = crypto.getRandomValues(new Uint32Array(2));
    this.#latest = Math.max(Date.now(), this.#latest + 1);
    const replaced = this.newest(event.kind, event.key);
    const time = Math.max(this.#latest, (replaced?.time ?? 0) + 1);
    return JSON.parse(JSON.stringify({ ...event, id: high.toString(36) + low.toString(36), time }));
  }

  // `dropped` are the events, ours or theirs, that a newer one has replaced.
  /** @param {Event[]} events */
  merge(events) {
    /** @type {Set<Event>} */
    const added = new Set();
    const dropped = [];
    for (const event of events) {
      const ours = this.#bySlot.get(slotOf(event));
      if (ours?.id === event.id) continue;
      if (ours && byTime(ours, event) > 0) dropped.push(event);
      else {
        if (ours && !added.delete(ours)) dropped.push(ours);
        this.#bySlot.set(slotOf(event), event);
        added.add(event);
        this.#sorted = null;
      }
    }
    return { added: [...added], dropped };
  }
}
