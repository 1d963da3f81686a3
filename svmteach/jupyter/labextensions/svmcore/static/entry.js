// The interface by which JupyterLab and Notebook 7 load an extension. It needs no build step.

(() => {
  const beside = ((here) => (name) => new URL(name, here).href)(document.currentScript.src);
  let shared;
  const library = async (name) => (await Object.values(shared[name])[0].get())();

  (window._JUPYTERLAB ??= {}).svmcore = {
    init: (scope) => void (shared = scope),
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
        { id: "svmcore:deck", activate: (app) => deck.activate(app, wasLeftOpen) },
      ].map((plugin) => ({ ...plugin, autoStart: true }));
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
