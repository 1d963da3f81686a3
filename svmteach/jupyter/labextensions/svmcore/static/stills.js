// A figure with no kernel behind it shows its still, and a button that runs the notebook.

/** @typedef {any} Lab An object of JupyterLab's, whose types would bring all of its packages. */

const WIDGET = "application/vnd.jupyter.widget-view+json";
const PNG = "image/png";

/** @type {(tag: string, properties: object) => HTMLElement} */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Every release has described its stills twice, and by that they are told from other pictures.
/** @param {Lab} output */
function isStill({ data, metadata }) {
  return PNG in data && (metadata[PNG]?.alt ?? null) === String(data["text/plain"]);
}

/** @type {(node: Element, output: Lab, hasButton: boolean) => void} */
function showStill(node, { data, metadata }, hasButton) {
  const { alt, width } = metadata[PNG];
  const still = make("div", { className: "svm-still jp-RenderedImage" });
  still.append(make("img", { src: `data:${PNG};base64,${data[PNG]}`, alt, width }));
  if (hasButton) {
    still.append(
      make("button", { className: "svm-run-all", textContent: "Make the figures live" }),
    );
  }
  node.replaceChildren(still);
}

// ipywidgets would leave "Loading widget..." or "Error displaying widget: model not found".
/** @param {Lab} rendermime */
function addStills(rendermime) {
  const create = rendermime.createRenderer.bind(rendermime);
  rendermime.createRenderer = (/** @type {string} */ type) => {
    const renderer = create(type);
    const render = renderer.renderModel.bind(renderer);
    if (type !== WIDGET && type !== PNG) return renderer;
    renderer.renderModel = async (/** @type {Lab} */ model) => {
      const rendered = render(model);
      if (!isStill(model)) return rendered;
      showStill(renderer.node, model, false);
      await rendered;
      if (!renderer.widgets?.length) {
        showStill(renderer.node, model, true);
        renderer.show();
      }
    };
    return renderer;
  };
}

// Run All Cells, except that the reader stays with the figure and is not sent to the last cell.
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
  app.commands.execute("notebook:run-all-cells");
  await new Promise((later) => setTimeout(later));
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
    createNew: (/** @type {Lab} */ panel) => addStills(panel.content.rendermime),
  });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.matches(".svm-run-all")) runAll(app, target);
  });
}
