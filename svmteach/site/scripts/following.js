// A chapter on the reader's route: what the route skips is folded, and each stretch ends in Next.

/** @import { Route, Stretch } from "./routes.js" */
import { add, find, findAll, make } from "../../../lessonkit/dom.js";
import { linkedTo } from "./arrival.js";
import { foldCode, lessons } from "./lessons.js";
import { keepPlace } from "./place.js";
import { addressOf, book, chosen, linkTo, markRead, progressOf, startOf } from "./routes.js";

const READING_TIME = 700; // milliseconds. A jump to another section passes by more quickly.
const MOST_NAMES = 3;
const sections = findAll("article section[id]");

/** @param {Element} section */
function titleOf(section) {
  const heading = /** @type {Element} */ (find("h1, h2, h3, h4, h5, h6", section).cloneNode(true));
  for (const extra of findAll(".headerlink, mjx-math", heading)) extra.remove();
  return heading.textContent.replace(/\\\(|\\\)|\\math\w+ ?|\\boldsymbol|\\/g, "").trim();
}

/** @param {HTMLElement[]} run Sections that follow one another. */
function fold(run) {
  const outermost = run.filter((one) => !run.includes(/** @type {any} */ (one.parentElement)));
  const button = make("button", { className: "svm-skip" });
  run[0].prepend(button);
  const names = outermost.map(titleOf);
  const more = names.length - MOST_NAMES;
  const titles = (more > 1 ? [...names.slice(0, MOST_NAMES), `${more} more`] : names).join(" · ");
  /** @param {boolean} isOpen */
  function show(isOpen) {
    for (const section of run) section.classList.toggle("svm-skipped", !isOpen);
    button.ariaExpanded = String(isOpen);
    const action = make("b", {}, isOpen ? "Fold again" : "Show");
    button.replaceChildren(make("span", {}, `Not on your route: ${titles}`), action);
  }
  button.onclick = () => show(button.ariaExpanded === "false");
  show(false);

  // A link from the search, or from another chapter, may lead into what is folded.
  function reveal() {
    const target = linkedTo();
    if (!run.some((section) => section === target?.closest("section"))) return;
    show(true);
    target?.scrollIntoView({ behavior: "instant" });
  }
  addEventListener("hashchange", reveal);
  reveal();
}

/** @param {Set<string>} kept */
function foldAllBut(kept) {
  /** @type {HTMLElement[][]} */
  const runs = [[]];
  for (const section of sections.slice(1)) {
    if (kept.has(section.id)) runs.push([]);
    else runs.at(-1)?.push(section);
  }
  runs.filter((run) => run.length).forEach(fold);
}

/** @param {Route} route */
function showProgress(route) {
  for (const old of findAll(".svm-route-progress")) old.replaceWith(progressOf(route));
}

/** @type {(route: Route, stretch: Stretch) => void} */
function addNext(route, stretch) {
  const last = document.getElementById(stretch.sections.at(-1) ?? "");
  const next = route.stretches[route.stretches.indexOf(stretch) + 1];
  const box = make("div", { className: "svm-route" }, progressOf(route));
  last?.insertBefore(box, last.querySelector(":scope > section"));
  const link = add(box, "a", { className: "svm-button svm-primary" });
  link.href = next ? startOf(next) : addressOf(linkTo("index", route.id));
  if (!next) link.textContent = "Finish the route";
  else if (next.page === book.page || next.title === next.chapter) {
    link.textContent = `Next: ${next.title}`;
  } else link.append(`Next: ${next.title} `, make("small", {}, next.chapter));

  function finish() {
    markRead(route, stretch);
    showProgress(route);
  }
  link.addEventListener("click", finish);
  let timer = 0;
  new IntersectionObserver((entries) => {
    clearTimeout(timer);
    if (entries.at(-1)?.isIntersecting) timer = setTimeout(finish, READING_TIME);
  }).observe(link);
}

/** @param {Route} route */
function follow(route) {
  const here = route.stretches.filter(({ page }) => page === book.page);
  const banner = make("div", { className: "svm-route" }, progressOf(route));
  find("article h1").after(banner);
  if (here.length) {
    foldAllBut(new Set(here.flatMap((stretch) => stretch.sections)));
    for (const stretch of here) addNext(route, stretch);
    document.querySelector(".related-pages")?.remove(); // its Next would leave the route
    for (const box of lessons) foldCode(box, route.skips_code);
  } else {
    const href = addressOf(linkTo("index", route.id));
    const link = make("a", { href }, "See the route");
    add(banner, "p").append("This page is not on it. ", link, ".");
  }
  add(banner, "button", { className: "svm-button", textContent: "Leave the route" }).onclick =
    () => {
      keepPlace({ route: undefined });
      location.reload();
    };
}

// For Continue, on the front page.
function keepSection() {
  const isReached = (/** @type {HTMLElement} */ section) =>
    !section.matches(".svm-skipped") && section.getBoundingClientRect().top < innerHeight / 3;
  const section = sections.findLast(isReached) ?? sections[0];
  keepPlace({ last: { link: linkTo(book.page, section.id), title: titleOf(section) } });
}

if (book.is_chapter && sections.length) {
  const route = chosen();
  if (route) follow(route);
  let timer = setTimeout(keepSection, READING_TIME);
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(keepSection, 200);
  });
}
