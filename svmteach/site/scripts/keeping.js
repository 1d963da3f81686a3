// A browser may clear a site's storage. Ask it not to, and offer the download while there is time.
//
// Safari clears it after seven days without a visit. No later visit can be counted on, so there the
// offer comes with the first answer of each day.

import { add, make } from "../../../lessonkit/dom.js";
import { root } from "./page.js";
import { ready, record } from "./record.js";

const DAY = 86_400_000; // milliseconds
const LAST_OFFER = `svm-offered ${root.pathname}`;
const isSafari =
  navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;
const { attempts, pause, why } = isSafari
  ? { attempts: 1, pause: DAY, why: "Safari removes your answers after seven days with no visit." }
  : { attempts: 10, pause: 7 * DAY, why: "This browser may remove your answers to make room." };

const offer = make("div", { className: "svm-record-notice svm-offer", role: "status" });
add(offer, "div", { textContent: why });
add(offer, "button", { textContent: "Download a copy", onclick: record.download });
add(offer, "button", { textContent: "Not now", onclick: putOff });
addEventListener("svm-downloaded", putOff);

function putOff() {
  offer.remove();
  if (!record.trouble()) localStorage.setItem(LAST_OFFER, String(Date.now()));
}

function isDue() {
  const last = Number(localStorage.getItem(LAST_OFFER));
  const recent = record.events().filter(({ kind, time }) => kind === "attempt" && time > last);
  return Date.now() - last > pause && recent.length >= attempts;
}

ready.then(() => {
  /** @type {Promise<boolean> | undefined} */
  let isLasting;
  /** @type {Element | null | undefined} */
  let cell;
  for (const type of ["focusin", "click"]) {
    document.addEventListener(type, ({ target }) => {
      if (target instanceof Element) cell = target.closest(".cell") ?? cell;
    });
  }
  record.onChange(async () => {
    if (!cell || record.trouble() || record.events().at(-1)?.kind !== "attempt") return;
    isLasting ??= navigator.storage?.persist(); // Firefox asks the reader, so not before an answer
    if ((isSafari || !(await isLasting)) && !offer.isConnected && isDue()) cell.append(offer);
  });
});
