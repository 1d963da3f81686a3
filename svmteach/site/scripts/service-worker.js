// The service worker. offline.py puts the list of the book's files above this text.
//
// A version is used only when all of its files have arrived, and the one before stays whole until then.

/** @type {any} The project's types are those of a page, and Workbox comes with the book. */
const worker = self;
worker.importScripts("_static/workbox/workbox.js");

const { core, precaching } = worker.workbox;
precaching.precacheAndRoute(worker.files, { ignoreURLParametersMatching: [/./] });
core.clientsClaim();

// Only when the reader asks. If a page is loading, Chromium may put the change off for minutes, and
// the page would then load again in the middle of the reading.
worker.addEventListener("message", () => worker.skipWaiting());

// svm-worker.js kept Python's files while there was no whole book.
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(caches.delete(`svm-python ${worker.registration.scope}_static/python/`)),
);
