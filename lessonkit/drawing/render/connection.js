// A script's channel to Python, and the words that appear when the kernel has stopped.

import { make } from "../../dom.js";

/** @typedef {any} Model A model of ipywidgets, whose private parts differ between versions. */

const STOPPED = "Python has stopped, so this is a still picture. Choose Run ▸ Run All Cells. ";

/** @param {Model} model
 * @param {() => void} onStopped It is called once. */
export async function watchChannel(model, onStopped) {
  const manager = model.widget_manager;
  const channel = await manager.get_model(model.get("channel").replace("IPY_MODEL_", ""));
  const { kernel } = manager; // only in JupyterLab and Notebook 7
  let isTold = false;

  function hasStopped() {
    // A restarted kernel is soon idle again, but without this widget.
    channel.hasStopped ||= channel.comm_live === false || kernel?.isDisposed;
    channel.hasStopped ||= ["dead", "restarting", "autorestarting"].includes(kernel?.status);
    if (channel.hasStopped && !isTold) {
      isTold = true;
      onStopped();
    }
    return channel.hasStopped;
  }
  const signals = kernel ? [kernel.statusChanged, kernel.disposed] : [];
  for (const signal of signals) signal.connect(hasStopped);
  channel.on("comm_live_update", hasStopped);
  hasStopped();

  return {
    channel,
    hasStopped,
    /** @type {(message: object, buffers?: ArrayBuffer[]) => void} */
    send: (message, buffers) => hasStopped() || channel.send(message, undefined, buffers),
    close() {
      for (const signal of signals) signal.disconnect(hasStopped);
      channel.off("comm_live_update", hasStopped);
    },
  };
}

/** @param {Model} model
 * @param {Element} element */
export function connect(model, element) {
  const notice = make("div", { className: "svm-stopped", role: "status", textContent: STOPPED });
  notice.append(make("button", { className: "svm-run-all", textContent: "Make the figures live" }));
  return watchChannel(model, () => element.prepend(notice));
}
