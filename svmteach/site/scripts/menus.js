// The theme's menus are checkboxes, which a browser would show as they were left after Back.

import { findAll } from "../../../lessonkit/dom.js";

for (const menu of /** @type {HTMLInputElement[]} */ (findAll(".sidebar-toggle"))) {
  menu.autocomplete = "off"; // for a page that loads again
  addEventListener("pagehide", () => (menu.checked = false)); // for one that was kept
}
