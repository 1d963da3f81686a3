// The record as a file: see docs/answers-file.md. files.py reads and writes the same.

/** @import { Event } from "./events.js" */
import { isEvent } from "./events.js";

export const NAME = "svm-answers.json";
const FORMAT = "svmcore-answers";
const VERSION = 2;
const MEGABYTES = 50;

/** @type {(value: any) => boolean} */
const isObject = (value) => value?.constructor === Object;

/** @param {Event[]} events */
export function asText(events) {
  const lines = events.map((event) => JSON.stringify(event)).join(",\n");
  return `{"format": "${FORMAT}", "version": ${VERSION}, "events": [\n${lines}\n]}\n`;
}

/** @param {string} text */
const checksum = (text) =>
  new TextEncoder().encode(text).reduce((sum, byte) => (sum * 257 + byte) % 4294967291, 0);

/** @type {(answer: any) => boolean} */
export function isOldAnswer(answer) {
  if (!isObject(answer)) return false;
  const {
    source = "",
    ran = "",
    earlier = "",
    solved = false,
    verdict = {},
    figures = {},
  } = answer;
  return (
    [source, ran, earlier].every((text) => typeof text === "string") &&
    typeof solved === "boolean" &&
    [verdict, figures].every(isObject) &&
    Object.values(figures).every((log) => Array.isArray(log) && log.every(isObject))
  );
}

// Version 1 had no times. The ids come from the contents, so loading it twice adds nothing.
/** @type {(place: string, answer: any) => Event[]} */
export function fromVersion1(place, answer) {
  const name = place.slice(place.indexOf("/") + 1);
  const key = name.startsWith("cell ") ? place : name;
  const { source = "", ran = "", earlier = "", figures = {}, solved } = answer;
  const gestures = Object.values(figures).flat().length;
  const id = `v1 ${place} ${checksum([source, ran, earlier, gestures].join("\n"))}`;
  const cell = { ...answer, id, time: 0, kind: "old-cell", key };
  const attempt = { id: `v1 ${place}`, time: 0, kind: "attempt", key, correct: true };
  return solved ? [cell, { ...attempt, values: [], parts: [] }] : [cell];
}

/** @type {(file: File) => Promise<Event[]>} */
export async function read(file) {
  const other = `${file.name} is not a file of answers from this course.`;
  const damaged = new Error(`${file.name} is damaged. Download it again where you made it.`);
  if (file.size > MEGABYTES * 1e6) throw new Error(`${other} It is larger than ${MEGABYTES} MB.`);
  const text = await file.text();
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {
    throw text.slice(0, 100).includes(FORMAT) ? damaged : new Error(other);
  }
  if (saved?.format !== FORMAT) throw new Error(other);
  const { version, answers, events } = saved;
  if (version > VERSION) {
    throw new Error(`${file.name} has format ${version}, from a newer edition of the course.`);
  }
  if (version === 1 && isObject(answers) && Object.values(answers).every(isOldAnswer)) {
    return Object.entries(answers).flatMap(([place, answer]) => fromVersion1(place, answer));
  }
  if (version === VERSION && Array.isArray(events) && events.every(isEvent)) return events;
  throw damaged;
}
