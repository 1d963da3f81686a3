// The interface by which JupyterLab and Notebook 7 load an extension. It needs no build step.
// They load this one file as a classic script, so it imports the modules when it is asked.

/** @import { Lab } from "./stills.js" */

(() => {
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  /** @param {string} name */
  const beside = (name) => new URL(name, here).href;
  /** @type {Lab} */
  let shared;
  /** @param {string} name */
  const library = async (name) => (await Object.values(shared[name])[0].get())();

  const page = /** @type {Lab} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB.svmcore = {
    /** @param {Lab} scope */
    init(scope) {
      shared = scope;
    },
    async get() {
      const style = { rel: "stylesheet", href: beside("style.css") };
      document.head.append(Object.assign(document.createElement("link"), style));
      const scripts = ["stills.js", "links.js", "deck.js"].map((name) => import(beside(name)));
      const [stills, links, deck] = await Promise.all(scripts);
      const { SettingManager } = await library("@jupyterlab/services");
      const wasLeftOpen = await deck.closeOldDeck(new SettingManager());
      const plugins = [
        { id: "svmcore:stills", activate: stills.activate },
        { id: "svmcore:links", activate: links.activate },
        {
          id: "svmcore:deck",
          activate: (/** @type {Lab} */ app) => deck.activate(app, wasLeftOpen),
        },
      ].map((plugin) => ({ ...plugin, autoStart: true }));
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
