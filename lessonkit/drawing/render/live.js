// A figure in Jupyter: views come from the channel, and gestures go back along it.

/** @import { Model } from "./connection.js" */
/** @import { View, Wish } from "./types.js" */
import { connect } from "./connection.js";
import { createFigure } from "./figure.js";
import "./keys.js";

const WAITING = "Waiting for Python. If it is not busy, choose Run ▸ Run All Cells.";

/** @param {{model: Model, el: HTMLElement}} widget */
async function render({ model, el }) {
  const { channel, send, close } = await connect(model, el);
  const frame = () => new TextDecoder().decode(channel.get("frame"));
  /** @returns {View} */
  const view = () => ({
    ...channel.get("view"),
    frame: channel.get("view").hasFrame ? frame() : null,
  });

  /** @type {Map<string, (views: View[]) => void>} */
  const wishes = new Map();
  /** @type {(wish: Wish) => Promise<View[]>} */
  const ahead = (wish) =>
    new Promise((resolve) => {
      const id = Math.random().toString(36);
      wishes.set(id, resolve);
      send({ kind: "ahead", id, ...wish });
    });
  /** @param {{id: string, views: View[]}} message */
  function onViews({ id, views }) {
    wishes.get(id)?.(views);
    wishes.delete(id);
  }

  const first = { ...view(), frame: frame() };
  const host = { send, ahead, waiting: WAITING };
  const figure = createFigure(el, channel.get("description"), first, host);
  if (!view().frame) figure.answer(view()); // the newest values are still to be drawn

  function onChange() {
    const id = channel.hasChanged("answered") ? channel.get("answered") : undefined;
    if (id || channel.hasChanged("view")) figure.answer(view(), id);
  }
  channel.on("change", onChange);
  channel.on("msg:custom", onViews);

  return () => {
    channel.off("change", onChange);
    channel.off("msg:custom", onViews);
    close();
  };
}

export default { render };
