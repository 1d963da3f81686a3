// A figure with no kernel behind it shows its still, and a button that runs the notebook.

/** @typedef {any} Lab An object of JupyterLab's, whose types would bring all of its packages. */

const WIDGET = "application/vnd.jupyter.widget-view+json";
const PNG = "image/png";
const MARKDOWN = "text/markdown";

/** @type {(tag: string, properties: object) => HTMLElement} */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const runButton = (textContent = "Make the figures live") =>
  make("button", { className: "svm-run-all", textContent });

// Every release has described its stills twice, and by that they are told from other pictures.
// A view's still is Markdown, and says so in its metadata.
/** @param {Lab} output */
function isStill({ data = {}, metadata }) {
  if (PNG in data) return metadata[PNG]?.alt === String(data["text/plain"]);
  return MARKDOWN in data && Boolean(metadata[MARKDOWN]?.still);
}

/** @type {(output: Lab, create: (type: string) => Lab) => HTMLElement} */
function stillOf(output, create) {
  if (PNG in output.data) {
    const { alt, width } = output.metadata[PNG];
    const still = make("div", { className: "svm-still jp-RenderedImage" });
    still.append(make("img", { src: `data:${PNG};base64,${output.data[PNG]}`, alt, width }));
    return still;
  }
  const text = create(MARKDOWN);
  const still = make("div", { className: "svm-still-view" });
  still.append(text.node);
  // JupyterLab typesets only for a renderer that it has attached itself.
  text.renderModel(output).then(() => text.latexTypesetter?.typeset(text.node));
  return still;
}

// ipywidgets would leave "Loading widget..." or "Error displaying widget: model not found".
/** @param {Lab} rendermime */
function addStills(rendermime) {
  const create = rendermime.createRenderer.bind(rendermime);
  rendermime.createRenderer = (/** @type {string} */ type) => {
    const renderer = create(type);
    const render = renderer.renderModel.bind(renderer);
    if (![WIDGET, PNG, MARKDOWN].includes(type)) return renderer;
    renderer.renderModel = async (/** @type {Lab} */ model) => {
      const rendered = render(model);
      if (!isStill(model)) return rendered;
      if (type === MARKDOWN) {
        await rendered;
        renderer.node.append(runButton());
        return;
      }
      const still = stillOf(model, create);
      renderer.node.replaceChildren(still);
      await rendered;
      if (!renderer.widgets?.length) {
        if (PNG in model.data) still.prepend(runButton());
        else still.append(runButton());
        renderer.node.replaceChildren(still);
        renderer.show();
      }
    };
    return renderer;
  };
}

// Unlike Run All Cells, this goes on after an error. A still stays until its cell's turn, and
// comes back if that cell fails.
/** @type {(cells: Lab[], sessionContext: Lab) => Promise<void>} */
async function runEach(cells, sessionContext) {
  /** @param {Lab} cell */
  const run = (cell) =>
    cell.constructor.execute(cell, sessionContext, { tags: ["raises-exception"] }).catch(() => {});
  let before;
  for (const cell of cells.filter(({ model }) => model.type === "code")) {
    const stills = () => cell.model.outputs.toJSON().filter(isStill);
    if (!stills().length) {
      before = run(cell);
      continue;
    }
    await before;
    if (cell.isDisposed) continue;
    const kept = stills();
    const reply = await run(cell);
    if (reply?.content.status === "ok" || cell.isDisposed || stills().length) continue;
    for (const { data, metadata } of kept) {
      const { [WIDGET]: _, ...picture } = data;
      cell.model.outputs.add({ output_type: "display_data", data: picture, metadata });
    }
  }
}

// A name that a cell above makes is missing because that cell has not run. Python cannot know that.
/** @param {Lab} panel */
function explainMissingNames({ content: notebook, sessionContext }) {
  sessionContext.iopubMessage.connect((/** @type {Lab} */ _, /** @type {Lab} */ message) => {
    const { ename, evalue } = message.content;
    const name = ename === "NameError" && /^name '(\w+)' is not defined/.exec(evalue)?.[1];
    if (!name) return;
    /** @type {Lab[]} */
    const cells = notebook.widgets;
    const index = cells.findIndex(
      ({ outputArea }) => outputArea?.future?.msg.header.msg_id === message.parent_header.msg_id,
    );
    const starts = `(import|from) .*\\b${name}\\b|(def|class) ${name}\\b| +${name},$`;
    const makes = new RegExp(`^(${starts}|(\\w+, )*${name}(, \\w+)* = )`, "m");
    const isMadeAbove = cells
      .slice(0, Math.max(index, 0))
      .some(({ model }) => model.type === "code" && makes.test(model.sharedModel.getSource()));
    if (!isMadeAbove) return;
    const textContent = `${name} comes from a cell above, which has to run first. `;
    const note = make("div", { className: "svm-run-above", role: "status", textContent });
    note.append(runButton("Run the cells above, and this one"));
    // Not inside the error's own output: JupyterLab writes that again when it has found the links.
    const { node, model } = cells[index].outputArea;
    node.append(note);
    model.changed.connect(() => model.length || note.remove());
  });
}

// The reader stays with the button's cell while the others run.
/** @type {(app: Lab, button: Element) => Promise<void>} */
async function runAll(app, button) {
  const { content: notebook, sessionContext, model } = app.shell.currentWidget;
  /** @type {{node: Element, outputArea: Lab}[]} */
  const cells = notebook.widgets;
  const index = cells.findIndex(({ node }) => node.contains(button));
  const cell = cells[index];
  Object.assign(button, { disabled: true, textContent: "Starting Python…" });
  try {
    await sessionContext.ready;
    if ((sessionContext.session?.kernel?.status ?? "dead") === "dead") {
      await sessionContext.changeKernel({ name: model.defaultKernelName });
    }
  } catch {
    button.textContent = "Python cannot start. Download this notebook, and start Jupyter again.";
    return;
  }

  const showFigure = async () => {
    await notebook.scrollToItem(index, "start");
    cell.outputArea.node.scrollIntoView();
  };
  const count = button.closest(".svm-run-above") ? index + 1 : cells.length;
  const toRun = cells.slice(0, count);
  // The other stills wait for their turn, and must not start a second run.
  for (const other of toRun.flatMap(({ node }) => [...node.querySelectorAll(".svm-run-all")])) {
    Object.assign(other, { disabled: true, textContent: "Starting Python…" });
  }
  runEach(toRun, sessionContext);
  notebook.activeCellIndex = index;
  await showFigure();

  // The outputs above change height as they arrive. Hold the place, unless the reader leaves it.
  const watcher = new ResizeObserver(showFigure);
  for (const { node } of notebook.widgets.slice(0, index + 1)) watcher.observe(node);
  const leave = new AbortController();
  leave.signal.onabort = () => watcher.disconnect();
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => leave.abort(), { capture: true, signal: leave.signal });
  }
}

/** @param {Lab} app */
export function activate(app) {
  document.body.classList.add("svm-has-extension");
  app.docRegistry.addWidgetExtension("Notebook", {
    /** @param {Lab} panel */
    createNew(panel) {
      addStills(panel.content.rendermime);
      explainMissingNames(panel);
    },
  });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.matches(".svm-run-all")) runAll(app, target);
  });
}
