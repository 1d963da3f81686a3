// The service worker. offline.py puts the list of the book's files above this text.
//
// A version is used only when all of its files have arrived, and the one before stays whole until then.

/** @type {any} The project's types are those of a page, and Workbox comes with the book. */
const worker = self;
worker.importScripts("_static/workbox/workbox.js");

const { core, precaching } = worker.workbox;
precaching.precacheAndRoute(worker.files, { ignoreURLParametersMatching: [/./] });
core.clientsClaim();

/** @param {boolean} onlyIfAlone */
async function takeOver(onlyIfAlone) {
  /** @type {{url: string}[]} */
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  const tabs = windows.filter(({ url }) => url.startsWith(worker.registration.scope));
  if (!onlyIfAlone || tabs.length === 1) worker.skipWaiting();
}

worker.addEventListener("message", (/** @type {any} */ event) =>
  event.waitUntil(takeOver(event.data.onlyIfAlone)),
);

// svm-worker.js kept Python's files while there was no whole book.
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(caches.delete(`svm-python ${worker.registration.scope}_static/python/`)),
);
