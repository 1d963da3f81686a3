// Cells that a reader edits and runs: exercises whose point is code, and practice.

/** @import { Event } from "../../../lessonkit/record/events.js" */
/** @import { Result } from "./outputs.js" */
import { add, find } from "../../../lessonkit/dom.js";
import { showTrouble } from "../../../lessonkit/record/box.js";
import { showOutputs } from "./outputs.js";
import { page } from "./page.js";
import { python } from "./python.js";
import { ready, record } from "./record.js";
import { handleKeys } from "./typing.js";
import { answersSoFar, cells, eventsOf, isEdited, save, saved, takeGestures } from "./work.js";

export const OUTDATED = "A cell above has run again. Run this one for a new result.";
const HELP = "Shift+Enter runs the cell. Tab indents. Escape and then Tab leaves it.";

/** @type {(index: number, editor: import("./page.js").Editor) => {run(): void, focus(): void}} */
export function makeEditable(index, { exercise, lacks, uses, digest, is_lesson }) {
  const box = find(`.tag_svm-cell-${index}`);
  const original = page.sources[index];
  const area = box.querySelector(".cell_output") ?? add(box, "div", { className: "cell_output" });
  const input = find(".cell_input", box);
  input.replaceChildren();
  const editor = add(input, "textarea", {
    className: "svm-editor",
    spellcheck: false,
    title: HELP,
  });
  editor.ariaLabel = exercise ? `Your answer to exercise ${exercise}` : "Python cell";
  for (const name of ["autocapitalize", "autocomplete", "autocorrect", "wrap"]) {
    editor.setAttribute(name, "off");
  }
  const bar = add(box, "div", { className: "svm-actions" });
  input.after(bar);
  /** @type {(text: string, onclick: () => void, className?: string) => HTMLElement} */
  const button = (textContent, onclick, className = "") =>
    add(bar, "button", { textContent, onclick, className });
  const runButton = button(exercise ? "Check" : "Run", run, "svm-run");
  const stopButton = button("Stop", () => python.stop("You stopped it."));
  const again = button("Start again", () => replaceText(original));
  const back = button("Earlier answer", () => replaceText(earlierText() ?? original));
  const status = add(bar, "span", { className: "svm-status" });
  showTrouble(box, record);
  const advice = `The worked solution needs ${lacks}, which a browser lacks. For that, use Jupyter.`;
  if (lacks) bar.after(add(box, "p", { className: "svm-note svm-lacks", textContent: advice }));
  box.classList.add("svm-cell");
  area.ariaLive = "polite";
  let [isBusy, isRunning] = [false, false];
  let ran = saved(index).ran ?? original;

  function earlierText() {
    const texts = [
      ...eventsOf(index, "old-cell").map(({ source }) => source),
      saved(index).earlier,
    ];
    return texts.findLast((text) => text && text !== editor.value);
  }

  function refresh() {
    const solved = eventsOf(index, "attempt").some(({ correct }) => correct);
    editor.rows = editor.value.split("\n").length;
    again.hidden = editor.value === original;
    back.hidden = !earlierText();
    stopButton.hidden = !isRunning;
    runButton.ariaDisabled = String(isBusy);
    status.textContent = isBusy ? "Working…" : solved ? "✓ Solved" : "";
  }

  /** @param {string} source */
  function replaceText(source) {
    const earlier = editor.value === original ? saved(index).earlier : editor.value;
    editor.value = source;
    save(index, { source, earlier });
    editor.focus();
    if (is_lesson && source === original && ran !== original) run(); // the cells below depend on it
  }

  /** @param {Result} result */
  function show(result) {
    digest = result.digest;
    showOutputs(area, index, result.outputs);
  }

  /** @type {(kind: "text" | "error", text: string) => void} */
  const showText = (kind, text) => show({ outputs: [{ kind, text }] });

  // `keep` saves what must outlive the page, before the outputs are shown.
  /** @type {(source: string, keep?: (result: Result, events: Event[]) => void) => Promise<void>} */
  async function execute(source, keep) {
    isBusy = true;
    refresh();
    try {
      const reply = await python.ask(() => {
        isRunning = true;
        refresh();
        const answers = { ...answersSoFar().answers, [index]: source };
        // `question.check(...)` and `exam.mark` read what the forms hold.
        const drafts = record.events().filter(({ kind }) => kind === "draft");
        return { cell: index, afresh: true, answers, drafts };
      });
      keep?.(reply.cells[index], reply.events);
      show(reply.cells[index]);
    } catch (error) {
      showText("error", /** @type {Error} */ (error).message);
    }
    isBusy = isRunning = false;
    refresh();
  }

  function run() {
    if (isBusy) return;
    const source = editor.value;
    execute(source, (result, events) => {
      const last = result.outputs.findLast((output) => output.kind === "verdict");
      const verdict = last && { ...last, frame: undefined };
      const isSame = source === ran && (!digest || result.digest === digest);
      ran = source;
      save(index, isSame ? { ran, verdict } : { ran, verdict, figures: undefined });
      // Cells that this one depends on may have run too, but the reader did not try those now.
      for (const event of events) {
        if (!exercise || event.key === exercise) record.add({ ...event, source });
      }
      repeatGestures();
      for (const other of cells.values()) if (other.uses.includes(index)) other.follow(isSame);
    });
  }

  function runAgain() {
    execute(ran);
    repeatGestures();
  }

  // A new seed must change every question below it. An old answer is not judged against those.
  /** @param {boolean} isSame */
  function follow(isSame) {
    if (isSame && is_lesson) return;
    if (!isSame && saved(index).figures) save(index, { figures: undefined });
    if (ran === original) runAgain();
    else {
      save(index, { verdict: undefined });
      showText("text", OUTDATED);
    }
  }

  /** @param {object} [more] */
  const askOnce = (more) =>
    python.ask(() => ({ cell: index, ...more, ...answersSoFar() })).catch(() => {});

  // What was clicked counts as an answer, also in a figure that is out of sight.
  function repeatGestures() {
    for (const [figure, log] of Object.entries(saved(index).figures ?? {})) {
      askOnce({ figure: Number(figure), gestures: [{ kind: "reset" }, ...log] });
    }
  }

  // Another tab, or a file, may have changed what was typed, run or clicked.
  function load() {
    const { source = original, ran: ranLast = original } = saved(index);
    if (editor.value !== source) editor.value = source;
    const hasChanged = takeGestures(index) || ranLast !== ran;
    ran = ranLast;
    if (hasChanged && python.isReady) {
      runAgain();
      for (const other of cells.values()) if (other.uses.includes(index)) other.runAgain();
    }
    refresh();
  }

  handleKeys(editor, run);
  editor.addEventListener("input", () => save(index, { source: editor.value }));
  record.onChange(load);
  load();
  python.addEventListener("ready", repeatGestures);
  if ([index, ...uses].some(isEdited)) {
    // What the build showed belongs to another text.
    const { verdict } = saved(index);
    const onSight = new IntersectionObserver(([{ isIntersecting }]) => {
      if (!isIntersecting) return;
      onSight.disconnect();
      askOnce();
    });
    if (verdict) show({ outputs: [{ ...verdict, kind: "verdict", frame: undefined }] });
    else showText("text", "Run the cell to see its result.");
    if (!verdict && !exercise && (ran === original || !uses.length)) onSight.observe(box);
  }
  // Python also runs a cell when another one, or one of its own figures, depends on it.
  /** @param {Result} result */
  const update = (result) => isRunning || result.digest === digest || show(result);
  cells.set(index, { uses, update, follow, runAgain, ran: () => ran });
  return { run, focus: () => editor.focus() };
}

ready.then(() => {
  if (python.failure) return;
  for (const [index, cell] of Object.entries(page.editors)) {
    if (!cell.is_lesson) makeEditable(Number(index), cell);
  }
});
python.addEventListener("cells", (event) => {
  const { detail } = /** @type {CustomEvent<Record<number, Result>>} */ (event);
  for (const [index, result] of Object.entries(detail)) cells.get(Number(index))?.update(result);
});
