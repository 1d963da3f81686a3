// Cells that a reader edits and runs: exercises, practice and the mock exam.

(() => {
  const { add, answers, page, python, renderer } = SVM;
  const cells = new Map();
  const keyOf = (index) => `${page.page}/${page.editors[index].key}`;
  const saved = (index) => (page.editors[index] ? answers.get(keyOf(index)) : {});
  const NOT_KEPT = "This browser cannot keep your answers. Download them before you leave.";
  const OUTDATED = "A cell above has run again. Run this one for a new result.";
  const HELP = "Shift+Enter runs the cell. Tab indents. Escape and then Tab leaves it.";

  SVM.savedGestures = (index, figure) => saved(index).figures?.[figure] ?? [];
  SVM.saveGestures = (index, figure, log) =>
    cells.get(index)?.save({ figures: { ...saved(index).figures, [figure]: log } });

  // As in Jupyter, other cells count as they were when they last ran.
  SVM.answersSoFar = () => ({
    answers: Object.fromEntries([...cells].map(([index, cell]) => [index, cell.ran()])),
  });

  // HTML that Python made keeps its structure and its formulas, and nothing that runs or loads.
  const TAGS = /^(p|div|span|br|hr|b|i|s|em|strong|code|pre|su[bp]|h[1-6]|[uo]l|li|blockquote|details|summary|table|caption|t(head|body|[rhd]))$/;
  function copySafely(from, to) {
    for (const node of from.childNodes) {
      if (node.nodeType === Node.TEXT_NODE) to.append(node.data);
      else if (TAGS.test(node.localName)) {
        const className = node.classList.contains("math") ? "math" : "";
        const copy = add(to, node.localName, { className });
        if (node.style?.textAlign) copy.style.textAlign = node.style.textAlign;
        copySafely(node, copy);
      } else if (!["script", "style"].includes(node.localName)) copySafely(node, to);
    }
  }

  const SHOW = {
    text: (area, { text }) => add(area, "pre", { textContent: text }),
    error: (area, { text }) => SHOW.verdict(area, { state: "wrong", heading: "✗ The cell did not finish.", text }),
    html(area, { text }) {
      const box = add(area, "div", { className: "output text_html" });
      copySafely(new DOMParser().parseFromString(text, "text/html").body, box);
      window.MathJax?.typesetPromise?.([...box.querySelectorAll(".math")]);
    },
    verdict(area, { state, heading, text, frame }, createDrawing) {
      const box = add(area, "div", { className: "svm-verdict mathjax_ignore" });
      box.dataset.state = state;
      add(box, "p").append(add(box, "strong", { textContent: heading }), ` ${text}`);
      if (frame) createDrawing(box).draw(JSON.parse(frame));
    },
    figure(area, figure, createDrawing) {
      const box = add(area, "div", { className: "svm-replay" });
      if (figure.can_change) SVM.liveFigure(box, figure, createDrawing);
      else createDrawing(box).draw(JSON.parse(figure.frame));
    },
  };

  function insert(text) {
    // Unlike setRangeText, this can be undone.
    document.execCommand("insertText", false, text);
  }

  function handleKeys(editor, run) {
    let isLeaving = true; // Tab passes through a cell in which nothing has been typed
    editor.addEventListener("focus", () => (isLeaving = true));
    editor.addEventListener("keydown", (event) => {
      const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
      const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1);
      const wasLeaving = isLeaving;
      isLeaving = key === "Escape";
      if (isComposing) return;
      if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) run();
      else if (key === "Enter") insert(`\n${line.match(/^ */)}${/:\s*$/.test(line) ? "    " : ""}`);
      else if (key === "Tab" && !shiftKey && !wasLeaving) insert("    ");
      else return;
      event.preventDefault();
    });
    // An iPad types curly quotes, which Python does not read.
    editor.addEventListener("beforeinput", (event) => {
      if (!/^[“”„‘’]$/.test(event.data ?? "")) return;
      event.preventDefault();
      insert(/[‘’]/.test(event.data) ? "'" : '"');
    });
  }

  function makeEditable(index, { exercise, lacks, uses, digest }) {
    const box = document.querySelector(`.tag_svm-cell-${index}`);
    const original = page.sources[index];
    const area = box.querySelector(".cell_output") ?? add(box, "div", { className: "cell_output" });
    const input = box.querySelector(".cell_input");
    input.replaceChildren();
    const editor = add(input, "textarea", { className: "svm-editor", spellcheck: false, title: HELP });
    editor.ariaLabel = exercise ? `Your answer to exercise ${exercise}` : "Python cell";
    for (const name of ["autocapitalize", "autocomplete", "autocorrect", "wrap"]) {
      editor.setAttribute(name, "off");
    }
    const bar = add(box, "div", { className: "svm-actions" });
    input.after(bar);
    const button = (textContent, onclick, className = "") =>
      add(bar, "button", { textContent, onclick, className });
    const runButton = button(exercise ? "Check" : "Run", run, "svm-run");
    const stopButton = button("Stop", () => python.stop("You stopped it."));
    const again = button("Start again", () => replaceText(original));
    const back = button("Earlier answer", () => replaceText(saved(index).earlier));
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
      [stopButton.hidden, download.hidden, runButton.ariaDisabled] = [!isRunning, isKept, isBusy];
      status.textContent = isBusy ? "Working…" : !isKept ? NOT_KEPT : solved ? "✓ Solved" : "";
    }

    function save(changes) {
      isKept = answers.update(keyOf(index), changes);
      refresh();
    }

    function replaceText(source) {
      const earlier = editor.value === original ? saved(index).earlier : editor.value;
      editor.value = source;
      save({ source, earlier });
      editor.focus();
    }

    async function show(result) {
      digest = result.digest;
      const { createDrawing } = await renderer;
      area.replaceChildren();
      let figure = 0;
      for (const output of result.outputs) {
        const place = output.kind === "figure" ? { cell: index, figure: figure++ } : {};
        SHOW[output.kind](area, { ...output, ...place }, createDrawing);
      }
    }

    const showText = (kind, text) => show({ outputs: [{ kind, text }] });

    // `keep` saves what must outlive the page, before the outputs are shown.
    async function execute(source, keep) {
      isBusy = true;
      refresh();
      try {
        const reply = await python.ask(() => {
          isRunning = true;
          refresh();
          const answers = { ...SVM.answersSoFar().answers, [index]: source };
          return { cell: index, afresh: true, answers };
        });
        keep?.(reply.cells[index]);
        await show(reply.cells[index]);
      } catch (error) {
        await showText("error", error.message);
      }
      isBusy = isRunning = false;
      refresh();
    }

    function run() {
      if (isBusy) return;
      const source = editor.value;
      execute(source, (result) => {
        const verdicts = result.outputs.filter(({ kind }) => kind === "verdict");
        const isRight = ({ title, state }) => state === "right" && title === `Exercise ${exercise}`;
        const solved = Boolean(saved(index).solved || verdicts.some(isRight));
        const verdict = verdicts.length ? { ...verdicts.at(-1), frame: undefined } : undefined;
        const isSame = source === ran && result.digest === digest;
        save({ ran: (ran = source), solved, verdict, figures: undefined });
        for (const other of cells.values()) if (other.uses.includes(index)) other.follow(isSame);
      });
    }

    // A new seed must change every question below it. An old answer is not judged against those.
    function follow(isSame) {
      if (!isSame && saved(index).figures) save({ figures: undefined });
      if (ran === original) (execute(original), repeatGestures());
      else (save({ verdict: undefined }), showText("text", OUTDATED));
    }

    const askOnce = (more) =>
      python.ask(() => ({ cell: index, ...more, ...SVM.answersSoFar() })).catch(() => {});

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
    const isEdited = (other) => (saved(other).ran ?? page.sources[other]) !== page.sources[other];
    if ([index, ...uses].some(isEdited)) {
      // What the build showed belongs to another text.
      const { verdict } = saved(index);
      const onSight = new IntersectionObserver(([{ isIntersecting }]) => {
        if (isIntersecting) (onSight.disconnect(), askOnce());
      });
      if (verdict) show({ outputs: [{ ...verdict, kind: "verdict", frame: null }] });
      else showText("text", "Run the cell to see its result.");
      if (!verdict && !exercise && (ran === original || !uses.length)) onSight.observe(box);
    }
    // Python also runs a cell when another one, or one of its own figures, depends on it.
    const update = (result) => isRunning || result.digest === digest || show(result);
    cells.set(index, { uses, save, update, follow, ran: () => ran });
  }

  if (!page || python.failure) return;
  for (const [index, cell] of Object.entries(page.editors)) makeEditable(Number(index), cell);
  python.addEventListener("cells", ({ detail }) => {
    for (const [index, result] of Object.entries(detail)) cells.get(Number(index))?.update(result);
  });
})();
