// Python keeps its own copy of the record, so a request carries only what is new.

/** @import { Event } from "../../../lessonkit/record/events.js" */
import { python } from "./python.js";

/** @type {(record: {events(): Event[]}) => () => Event[]} */
export function unsentOf(record) {
  /** @type {WeakSet<Event>} */
  let sent = new WeakSet();
  python.addEventListener("ready", () => (sent = new WeakSet()));
  return () => {
    const events = record.events().filter((event) => !sent.has(event));
    for (const event of events) sent.add(event);
    return events;
  };
}
