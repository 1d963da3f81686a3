// A script's channel to Python, and the words that appear when the kernel has stopped.

const STOPPED = "Python has stopped, so this is a still picture. Choose Run ▸ Run All Cells. ";

async function connect(model, element) {
  const manager = model.widget_manager;
  const channel = await manager.get_model(model.get("channel").replace("IPY_MODEL_", ""));
  const { kernel } = manager; // only in JupyterLab and Notebook 7
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const notice = make("div", { className: "svm-stopped", role: "status", textContent: STOPPED });
  notice.append(make("button", { className: "svm-run-all", textContent: "Make the figures live" }));

  function hasStopped() {
    // A restarted kernel is soon idle again, but without this figure.
    channel.hasStopped ||= channel.comm_live === false || kernel?.isDisposed;
    channel.hasStopped ||= ["dead", "restarting", "autorestarting"].includes(kernel?.status);
    if (channel.hasStopped && !notice.parentNode) element.prepend(notice);
    return channel.hasStopped;
  }
  const signals = kernel ? [kernel.statusChanged, kernel.disposed] : [];
  signals.forEach((signal) => signal.connect(hasStopped));
  channel.on("comm_live_update", hasStopped);
  hasStopped();

  return {
    channel,
    send: (message, buffers) => hasStopped() || channel.send(message, undefined, buffers),
    close() {
      signals.forEach((signal) => signal.disconnect(hasStopped));
      channel.off("comm_live_update", hasStopped);
    },
  };
}
