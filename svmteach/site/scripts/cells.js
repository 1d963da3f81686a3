// Cells that a reader edits and runs: exercises, practice and the mock exam.

/** @import { Result } from "./outputs.js" */
import { add, find } from "../../../lessonkit/dom.js";
import * as answers from "./answers.js";
import { showOutputs } from "./outputs.js";
import { page } from "./page.js";
import { python } from "./python.js";
import { handleKeys } from "./typing.js";
import { answersSoFar, cells, keyOf, saved } from "./work.js";

const NOT_KEPT = "This browser cannot keep your answers. Download them before you leave.";
const OUTDATED = "A cell above has run again. Run this one for a new result.";
const HELP = "Shift+Enter runs the cell. Tab indents. Escape and then Tab leaves it.";

/** @type {(index: number, editor: import("./page.js").Editor) => void} */
function makeEditable(index, { exercise, lacks, uses, digest }) {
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
  const back = button("Earlier answer", () => replaceText(saved(index).earlier ?? original));
  const status = add(bar, "span", { className: "svm-status" });
  const download = button("Download my answers", answers.download);
  const advice = `The worked solution needs ${lacks}, which a browser lacks. For that, use Jupyter.`;
  if (lacks) bar.after(add(box, "p", { className: "svm-note svm-lacks", textContent: advice }));
  box.id = `svm-cell-${index}`;
  box.classList.add("svm-cell");
  area.ariaLive = "polite";
  let [isBusy, isRunning, isKept] = [false, false, true];
  let ran = saved(index).ran ?? original;

  function refresh() {
    const { solved, earlier } = saved(index);
    editor.rows = editor.value.split("\n").length;
    again.hidden = editor.value === original;
    back.hidden = !earlier || earlier === editor.value;
    [stopButton.hidden, download.hidden, runButton.ariaDisabled] = [
      !isRunning,
      isKept,
      String(isBusy),
    ];
    status.textContent = isBusy ? "Working…" : !isKept ? NOT_KEPT : solved ? "✓ Solved" : "";
  }

  /** @param {answers.Answer} changes */
  function save(changes) {
    isKept = answers.update(keyOf(index), changes);
    refresh();
  }

  /** @param {string} source */
  function replaceText(source) {
    const earlier = editor.value === original ? saved(index).earlier : editor.value;
    editor.value = source;
    save({ source, earlier });
    editor.focus();
  }

  /** @param {Result} result */
  function show(result) {
    digest = result.digest;
    showOutputs(area, index, result.outputs);
  }

  /** @type {(kind: "text" | "error", text: string) => void} */
  const showText = (kind, text) => show({ outputs: [{ kind, text }] });

  // `keep` saves what must outlive the page, before the outputs are shown.
  /** @type {(source: string, keep?: (result: Result) => void) => Promise<void>} */
  async function execute(source, keep) {
    isBusy = true;
    refresh();
    try {
      const reply = await python.ask(() => {
        isRunning = true;
        refresh();
        const answers = { ...answersSoFar().answers, [index]: source };
        return { cell: index, afresh: true, answers };
      });
      keep?.(reply.cells[index]);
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
    execute(source, (result) => {
      const verdicts = result.outputs.filter((output) => output.kind === "verdict");
      /** @param {answers.Verdict} verdict */
      const isRight = ({ title, state }) => state === "right" && title === `Exercise ${exercise}`;
      const solved = Boolean(saved(index).solved || verdicts.some(isRight));
      const last = verdicts.at(-1);
      const verdict = last && { ...last, frame: undefined };
      const isSame = source === ran && result.digest === digest;
      ran = source;
      save({ ran, solved, verdict, figures: undefined });
      for (const other of cells.values()) if (other.uses.includes(index)) other.follow(isSame);
    });
  }

  // A new seed must change every question below it. An old answer is not judged against those.
  /** @param {boolean} isSame */
  function follow(isSame) {
    if (!isSame && saved(index).figures) save({ figures: undefined });
    if (ran === original) {
      execute(original);
      repeatGestures();
    } else {
      save({ verdict: undefined });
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

  function load() {
    const { source = original } = saved(index);
    if (editor.value !== source) editor.value = source;
    refresh();
  }

  handleKeys(editor, run);
  editor.addEventListener("input", () => save({ source: editor.value }));
  answers.onChange(load);
  load();
  python.addEventListener("ready", repeatGestures);
  /** @param {number} other */
  const isEdited = (other) => (saved(other).ran ?? page.sources[other]) !== page.sources[other];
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
  cells.set(index, { uses, save, update, follow, ran: () => ran });
}

if (!python.failure) {
  for (const [index, cell] of Object.entries(page.editors)) makeEditable(Number(index), cell);
}
python.addEventListener("cells", (event) => {
  const { detail } = /** @type {CustomEvent<Record<number, Result>>} */ (event);
  for (const [index, result] of Object.entries(detail)) cells.get(Number(index))?.update(result);
});
