// Has the service worker save the book, says how far that is, and moves every tab to a new version.

import { add, make } from "../../../lessonkit/dom.js";
import { root } from "./page.js";
import { python } from "./python.js";

const HEAD_START = 3000; // milliseconds in which the page has the network to itself
const SCRIPT = new URL("svm-offline.js", root);
const workers = navigator.serviceWorker;
const line = make("p", { className: "svm-offline" });
const offer = make("div", { className: "svm-update", role: "status" });

/** @type {(words: string, button?: string) => void} */
function say(words, button) {
  line.replaceChildren(words);
  if (button) add(line, "button", { textContent: button, onclick: save });
}

const saySaved = () => say("✓ The whole book is on this device, and works with no network.");
const sayNotSaved = () => say("The book is not yet saved for use with no network. ", "Save it");

/** @param {ServiceWorker} waiting */
function offerUpdate(waiting) {
  offer.replaceChildren(make("div", {}, "A new version is ready. Your answers are kept."));
  function onclick() {
    waiting.postMessage("update");
    offer.replaceChildren("Updating. The page will load again.");
  }
  add(offer, "button", { textContent: "Update", onclick });
  add(offer, "button", { textContent: "Later", onclick: () => offer.remove() });
  document.body.append(offer);
}

/** @param {ServiceWorkerRegistration} registration */
function follow(registration) {
  const { installing, active } = registration;
  if (!installing) return;
  if (!active) say("Saving the book for use with no network…");
  installing.onstatechange = () => {
    if (active && installing.state === "installed") offerUpdate(installing);
    if (!active && installing.state === "redundant") sayNotSaved();
  };
}

async function save() {
  const registration = await workers.register(SCRIPT).catch(() => null);
  if (!registration) return workers.controller || sayNotSaved();
  if (registration.active) saySaved();
  if (registration.active && registration.waiting) offerUpdate(registration.waiting);
  registration.onupdatefound = () => follow(registration);
  follow(registration);
  if (registration.active) registration.update().catch(() => leaveIfGone(registration));
}

// Or a book that was taken down would hide for ever whatever is at its address now.
/** @param {ServiceWorkerRegistration} registration */
async function leaveIfGone(registration) {
  const response = await fetch(SCRIPT, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (response?.status === 404) registration.unregister();
}

function saveWhenQuiet() {
  const { connection } = /** @type {{connection?: {saveData: boolean}}} */ (navigator);
  if (connection?.saveData && !workers.controller) sayNotSaved();
  else if (python.bar.hidden || python.failure) save();
  else setTimeout(saveWhenQuiet, HEAD_START); // Python is on its way
}

function start() {
  document.querySelector(".bottom-of-page")?.before(line);
  let controller = workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (controller) location.reload(); // this page belongs to the version that has just gone
    controller = workers.controller;
    saySaved();
  });
  if (controller) saySaved();
  addEventListener("online", saveWhenQuiet);
  setTimeout(saveWhenQuiet, HEAD_START);
}

// A browser has service workers only for HTTPS and for its own machine.
if (workers && location.protocol !== "file:") start();
