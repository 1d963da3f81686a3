// A figure in Jupyter: frames come from the channel, and gestures go back along it.

/** @import { Model } from "./connection.js" */
import { targetOf } from "../../dom.js";
import { connect } from "./connection.js";
import { createDrawing } from "./drawing.js";
import "./keys.js";

const WAITING = "Waiting for Python. If it is not busy, choose Run ▸ Run All Cells.";
const HEAD_START = 30; // milliseconds

// ipywidgets holds a control's newest value back until the one before is answered.
/** @param {Model} control */
function flush(control) {
  if (!control._msg_buffer) return;
  const id = control.send_sync_message(control._msg_buffer, control._msg_buffer_callbacks);
  control.rememberLastUpdateFor?.(id); // or the echo of an older value would move the slider back
  control._msg_buffer = null;
}

// It waits for ever if that answer was lost.
/** @param {Model} control */
function resend(control) {
  if (!control._pending_msgs) return;
  Object.assign(control, { _pending_msgs: 0, _msg_buffer: null });
  const name = control.has("index") ? "index" : "value";
  control.send_sync_message({ [name]: control.get(name) }, control.callbacks());
}

/** @param {{model: Model, el: HTMLElement}} widget */
async function render({ model, el }) {
  const { channel, send, close } = await connect(model, el);
  /** @type {string[]} */
  const ids = channel.get("control_ids");
  const controls = await Promise.all(ids.map((id) => model.widget_manager.get_model(id)));
  /** @type {string | undefined} */
  let repeated;
  /** @param {import("./types.js").Gesture} gesture */
  function post(gesture) {
    if (gesture.isRepeat) repeated = gesture.id;
    else controls.forEach(flush);
    send(gesture);
  }
  const drawing = createDrawing(el, post, WAITING);

  function onAnswer() {
    const id = channel.get("answered");
    if (id === repeated) controls.forEach(resend);
    drawing.answered(id, channel.get("milliseconds"));
  }
  const draw = () => drawing.draw(JSON.parse(new TextDecoder().decode(channel.get("frame"))));
  // A ping follows each use of a control, so that it is paced and watched like any gesture.
  // The first one waits a little, or it would hold up the frame on its way back.
  const isFirst = () => drawing.isIdle() && !controls.some((control) => control._pending_msgs);
  const ping = () => setTimeout(drawing.post, isFirst() ? HEAD_START : 0, { kind: "ping" });
  /** @param {Model} control */
  const onChange = (control) => control._state_lock || ping(); // the lock marks Python's own change

  const handlers = [
    [channel, "change:count", draw],
    [channel, "change:answered", () => queueMicrotask(onAnswer)], // after the frame that came with it
    ...controls.map((control) => [control, "change:value change:index", onChange]),
  ];
  for (const [source, event, handler] of handlers) source.on(event, handler);
  draw();

  /** @param {Event} event */
  function onClick(event) {
    if (targetOf(event).closest?.(".svm-controls > button")?.closest(".svm-live")?.contains(el))
      ping();
  }
  document.addEventListener("click", onClick);

  return () => {
    document.removeEventListener("click", onClick);
    for (const [source, event, handler] of handlers) source.off(event, handler);
    close();
  };
}

export default { render };
