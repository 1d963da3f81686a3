// A prediction is a few folded choices. The first that a learner opens is the one that counts.

/** @import { LearnerRecord } from "./record.js" */

/** @type {(record: LearnerRecord, key: string) => number | undefined} */
const chosen = (record, key) =>
  record.events().find((event) => event.kind === "prediction" && event.key === key)?.choice;

/** @type {(record: LearnerRecord, key: string, choice: number) => void} */
export function notePrediction(record, key, choice) {
  if (chosen(record, key) === undefined) record.add({ kind: "prediction", key, choice });
}

/** @type {(record: LearnerRecord, key: string, choices: Element[]) => Element | undefined} */
export function markPrediction(record, key, choices) {
  const mine = chosen(record, key);
  for (const [index, choice] of choices.entries()) {
    choice.classList.toggle("svm-predicted", index === mine);
  }
  return choices.find((_, index) => index === mine);
}
