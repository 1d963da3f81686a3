// The front page: Start or Continue, and the choice of a route.

/** @import { Route } from "./routes.js" */
import { add, find, findAll, make, targetOf } from "../../../lessonkit/dom.js";
import { keepPlace, place } from "./place.js";
import {
  addressOf,
  book,
  chosen,
  firstUnread,
  isRead,
  linkTo,
  progressOf,
  startOf,
} from "./routes.js";

// On a route, that is the last section seen if it lies in a stretch that is not yet read.
function whereToGo() {
  const [route, { last }] = [chosen(), place()];
  const unread = route?.stretches.filter((stretch) => !isRead(route, stretch)) ?? [];
  const links = unread.flatMap(({ page, sections }) => sections.map((id) => linkTo(page, id)));
  if (unread.length && !links.includes(last?.link ?? "")) {
    return { href: startOf(unread[0]), title: unread[0].title };
  }
  return last && { href: addressOf(last.link), title: last.title };
}

/** @param {HTMLElement} box */
function showStart(box) {
  const [going, route] = [whereToGo(), chosen()];
  const link = make("a", { className: "svm-button svm-primary" }, going ? "Continue" : "Start");
  link.href = going?.href ?? addressOf(linkTo(book.first));
  if (going) link.append(" ", make("small", {}, going.title));
  box.replaceChildren(link, route ? progressOf(route) : "");
}

/** @param {Route} route */
function showRoute(route) {
  const section = find(`#${CSS.escape(route.id)}`);
  const isChosen = route === chosen();
  const box = make("div", { className: "svm-route" }, isChosen ? progressOf(route) : "");
  section.querySelector(".svm-route")?.remove();
  find(".table-wrapper", section).before(box);
  const next = firstUnread(route);
  const words = !next ? "Read it again" : isChosen ? "Continue this route" : "Follow this route";
  const link = add(box, "a", { className: "svm-button svm-primary", textContent: words });
  link.href = startOf(next ?? route.stretches[0]);
  if (isChosen) {
    add(box, "button", { className: "svm-button", textContent: "Leave the route" }).onclick =
      () => {
        keepPlace({ route: undefined });
        show();
      };
  }
  section.onclick = (event) => {
    if (targetOf(event).closest("td a, .svm-primary")) keepPlace({ route: route.id });
  };
}

function show() {
  findAll(".svm-start").forEach(showStart);
  book.routes.forEach(showRoute);
}

if (book.page === "index") {
  show();
  addEventListener("pageshow", show); // Back may bring the page as it was left
}
