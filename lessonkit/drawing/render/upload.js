// The upload control in Jupyter: carries the form's requests to the kernel.

/** @import { Model } from "./connection.js" */
/** @import { Reply } from "./upload-form.js" */
import { connect } from "./connection.js";
import "./keys.js";
import { mount } from "./upload-form.js";

/** @param {{model: Model, el: HTMLElement}} widget */
async function render({ model, el }) {
  const { channel, send, close } = await connect(model, el);
  /** @type {Map<number, (reply: Reply) => void>} */
  const waiting = new Map();
  /** @param {{id: number, reply: Reply}} message */
  function receive({ id, reply }) {
    waiting.get(id)?.(reply);
    waiting.delete(id);
  }
  /** @type {(message: object, content?: ArrayBuffer) => Promise<Reply>} */
  const request = (message, content) =>
    new Promise((resolve) => {
      const id = Math.random(); // other pages may show the same control
      waiting.set(id, resolve);
      send({ ...message, id }, content ? [content] : []);
    });
  channel.on("msg:custom", receive);
  const ifStuck = "If this stays, choose Run ▸ Run All Cells.";
  mount(el, { ...model.get("description"), reply: channel.get("reply"), ifStuck }, { request });
  return () => {
    channel.off("msg:custom", receive);
    close();
  };
}

export default { render };
