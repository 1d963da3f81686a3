// The box in which a learner downloads, loads and names the record.

/** @import { LearnerRecord } from "./record.js" */
import { add } from "../dom.js";

/** @type {(parent: Element, record: LearnerRecord, where: string) => HTMLElement} Gives its buttons. */
export function showBox(parent, record, where) {
  const box = add(parent, "div", { className: "svm-record mathjax_ignore" });
  add(box, "p").append(
    `${where} Download them to keep a copy, or to go on with another device or edition. `,
    "Loading a file adds to what is here.",
  );
  const buttons = add(box, "p", { className: "svm-record-buttons" });
  const status = add(box, "p", { role: "status" });
  const input = add(buttons, "input", { type: "file", hidden: true });
  add(buttons, "button", { textContent: "Download my answers", onclick: record.download });
  add(buttons, "button", { textContent: "Load from a file", onclick: () => input.click() });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      const isNew = await record.load(file);
      status.textContent = isNew
        ? `${file.name} is loaded, and added to your answers.`
        : `${file.name} has nothing that is newer than your answers here.`;
    } catch (error) {
      status.textContent = `${/** @type {Error} */ (error).message} Your answers here are kept.`;
    }
    input.value = "";
  });

  const label = add(box, "label", { textContent: "Your name, if your teacher collects the file:" });
  const name = add(label, "input", { value: record.name(), maxLength: 100, autocomplete: "name" });
  name.oninput = () => record.add({ kind: "name", key: "", name: name.value.trim() });
  record.onChange(() => {
    if (name.value.trim() !== record.name()) name.value = record.name();
  });
  return buttons;
}

// Empty, and so unseen, while the answers are safe.
/** @type {(parent: Element, record: LearnerRecord) => void} */
export function showTrouble(parent, record) {
  const notice = add(parent, "div", {
    className: "svm-record-notice mathjax_ignore",
    role: "status",
  });
  let shown = "";
  function show() {
    if (shown === record.trouble()) return;
    shown = record.trouble();
    notice.replaceChildren();
    if (!shown) return;
    add(notice, "div", { textContent: shown });
    add(notice, "button", { textContent: "Download my answers", onclick: record.download });
  }
  record.onChange(show);
  show();
}
