// The record's store in an LMS. Nothing is kept in the browser, which the next student may use.

/** @import { Event } from "../../lessonkit/record/events.js" */
/** @import { Listener, Store } from "../../lessonkit/record/record.js" */
/** @import { Lms } from "./lms.js" */
import { Events } from "../../lessonkit/record/events.js";
import { onTheClock } from "./lms.js";
import { firstTries, isRight, levels, resumed, STATES, suspended } from "./suspending.js";

/** @type {Record<string, number>} For the best state that a topic has reached. */
const CREDIT = { improving: 0.5, mastered: 1 };
const PAUSE = 1500; // milliseconds with no typing, after which the text is sent
const LONGEST_TEXT = 255;
const NO_LMS = "This page was not opened from your course's site, so your work is not recorded.";
const NO_CREDIT = "Your course's site opened this for viewing only, so your score is not recorded.";
const NOT_SAVED = "Your course's site did not save your last work. Are you online and signed in?";
const DAMAGED =
  "Your earlier answers could not be read. Your score stays, and the map starts anew.";

/** @type {(lms: Lms, event: Event) => void} */
function addInteraction(lms, event) {
  const index = Number(lms.get("interactions._count"));
  const typed = event.values?.map((/** @type {string[]} */ texts) => texts.join(", ")).join("; ");
  const now = new Date();
  const fields = {
    id: event.key.replace(/[^\w-]/g, "_"),
    type: "fill-in",
    time: onTheClock(now.getTime() - now.setHours(0, 0, 0, 0)),
    student_response: (typed ?? `(opened: ${event.which})`).slice(0, LONGEST_TEXT),
    result: isRight(event) ? "correct" : "wrong",
  };
  for (const [name, value] of Object.entries(fields)) {
    if (!lms.set(`interactions.${index}.${name}`, value)) return; // an LMS need not keep them
  }
}

/** @type {(lms: Lms | null, study: {name: string, topics: string[]}) => Store & {score(): number}} */
export function createLmsStore(lms, { name, topics }) {
  const events = new Events();
  const earlierScore = Number(lms?.get("core.score.raw")) || 0;
  /** @type {Listener["report"]} */
  let report;
  let [notice, timer, isSet] = ["", 0, true];

  function score() {
    const credits = topics.map((topic) => CREDIT[STATES[levels(events.all(), topic).best]] ?? 0);
    const share = credits.reduce((sum, credit) => sum + credit) / topics.length;
    return Math.max(earlierScore, Math.round(100 * share));
  }

  /** @param {Lms} lms */
  function setAll(lms) {
    isSet = [
      lms.set("suspend_data", suspended(events.all(), topics)),
      lms.set("core.score.min", 0),
      lms.set("core.score.max", 100),
      lms.set("core.score.raw", score()),
      lms.set("core.lesson_status", score() === 100 ? "passed" : "incomplete"),
    ].every(Boolean);
  }

  function commit() {
    clearTimeout(timer);
    if (lms) report(lms.commit() && isSet ? notice : NOT_SAVED);
  }

  return {
    score,
    async open(listener) {
      ({ report } = listener);
      if (!lms) return report(NO_LMS);
      try {
        const text = lms.get("suspend_data");
        events.merge(text ? resumed(text, name, topics) : []);
      } catch {
        notice = DAMAGED;
      }
      if (lms.get("core.credit") === "no-credit") notice = NO_CREDIT;
      listener.receive(events.all());
      report(notice);
      lms.set("core.exit", "suspend");
      // With no status, an LMS takes a visit for a completion.
      if (["", "not attempted"].includes(lms.get("core.lesson_status"))) {
        lms.set("core.lesson_status", "incomplete");
      }
      addEventListener("online", commit);
      document.addEventListener("visibilitychange", commit);
      addEventListener("pagehide", lms.finish);
    },
    async save(added) {
      events.merge(added);
      if (!lms || !added.length) return;
      setAll(lms);
      for (const event of firstTries(events.all())) {
        if (added.includes(event)) addInteraction(lms, event);
      }
      clearTimeout(timer);
      if (added.every(({ kind }) => kind === "draft")) timer = setTimeout(commit, PAUSE);
      else commit();
    },
  };
}
