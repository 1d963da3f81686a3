// Notebook 7 shows a linked Markdown file as raw bytes. This opens it as a page.

/** @param {import("./stills.js").Lab} app */
export function activate(app) {
  if (!document.body.dataset.notebook) return; // JupyterLab has a setting for this
  const files = new URL("files/", new URL(app.serviceManager.serverSettings.baseUrl, location.href))
    .href;

  /** @param {Event} event */
  function open(event) {
    /** @type {HTMLAnchorElement | null} */
    const link = /** @type {Element} */ (event.target).closest?.(".jp-RenderedHTMLCommon a");
    if (!link?.href.startsWith(files) || !link.pathname.endsWith(".md")) return;
    event.preventDefault();
    event.stopPropagation();
    const page = new URL(`../edit/${link.href.slice(files.length)}`, files);
    page.search = "factory=Markdown%20Preview";
    window.open(page, "_blank", "noopener");
  }
  window.addEventListener("click", open, true);
}
