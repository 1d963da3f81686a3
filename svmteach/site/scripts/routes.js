// The routes that routes.py read from the contents page, and how far the reader has got on one.

import { make } from "../../../lessonkit/dom.js";
import { root } from "./page.js";
import { keepPlace, place } from "./place.js";

/**
 * @typedef {{page: string, chapter: string, title: string, sections: string[]}} Stretch
 * @typedef {{id: string, title: string, skips_code: boolean, stretches: Stretch[]}} Route
 */

/** @type {{page: string, is_chapter: boolean, first: string, routes: Route[]}} */
export const book = JSON.parse(document.getElementById("svm-routes")?.textContent ?? "");

export const chosen = () => book.routes.find(({ id }) => id === place().route);

/** @type {(page: string, section?: string) => string} */
export const linkTo = (page, section) =>
  `${encodeURIComponent(page)}.html${section ? `#${section}` : ""}`;

/** @type {(link: string) => string} */
export const addressOf = (link) => new URL(link, root).href;

/** @type {(stretch: Stretch) => string} */
export const startOf = ({ page, sections }) => addressOf(linkTo(page, sections[0]));

/** @type {(route: Route, stretch: Stretch) => string} */
const keyOf = (route, { page, sections }) => `${route.id} ${page} ${sections[0]}`;

/** @type {(route: Route, stretch: Stretch) => boolean} */
export const isRead = (route, stretch) => place().read?.includes(keyOf(route, stretch)) ?? false;

/** @type {(route: Route, stretch: Stretch) => void} */
export function markRead(route, stretch) {
  keepPlace({ read: [...new Set([...(place().read ?? []), keyOf(route, stretch)])] });
}

/** @type {(route: Route) => Stretch | undefined} */
export const firstUnread = (route) => route.stretches.find((one) => !isRead(route, one));

/** @param {Route} route */
export function progressOf(route) {
  const max = route.stretches.length;
  const value = route.stretches.filter((one) => isRead(route, one)).length;
  const bar = make("progress", { max, value, ariaHidden: "true" });
  const words = `${route.title}: ${value} of ${max} parts read`;
  return make("p", { className: "svm-route-progress" }, words, bar);
}
