// The upload form and its playground as one view, for the web edition.

/** @import { Description, Gesture, View, Wish } from "./types.js" */
import { add, find } from "../../dom.js";
import { createFigure } from "./figure.js";
import { mount as mountForm } from "./upload-form.js";

/** @typedef {{request(message: object): Promise<any>}} Host */

/** @type {(content: ArrayBuffer) => Promise<string>} */
function inBase64(content) {
  return new Promise((resolve, onerror) => {
    const reader = new FileReader();
    const onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    Object.assign(reader, { onload, onerror }).readAsDataURL(new Blob([content]));
  });
}

/** @type {(place: HTMLElement, figure: Description & View, host: Host) => void} */
function showPlayground(place, figure, host) {
  const box = add(place, "div", { className: "svm-replay svm-live" });
  const shown = createFigure(box, figure, figure, { send, ahead, waiting: "Waiting for Python." });

  /** @param {Gesture} gesture */
  async function send(gesture) {
    if (gesture.kind === "repeat" || !box.isConnected) return;
    const reply = await host.request({ gesture }).catch((error) => ({ problem: error.message }));
    if (reply.settings) return shown.answer(reply, gesture.id);
    find(".svm-notice", box).textContent = reply.problem;
    shown.giveUp(gesture.id);
  }

  /** @type {(wish: Wish) => Promise<View[]>} */
  async function ahead(wish) {
    return (await host.request({ ahead: wish }).catch(() => ({}))).views ?? [];
  }
}

/** @type {(element: HTMLElement, description: {limit: number, formats: string}, host: Host) => void} */
export function mount(element, description, host) {
  const [form, place] = [add(element, "div"), add(element, "div")];
  mountForm(form, description, {
    async request(choice, bytes) {
      place.replaceChildren();
      const reply = await host.request({ choice, content: bytes && (await inBase64(bytes)) });
      place.replaceChildren(); // an earlier choice may have been answered meanwhile
      if (reply.figure) showPlayground(place, reply.figure, host);
      return reply;
    },
  });
}
