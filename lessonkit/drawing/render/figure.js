// A figure in the page, in Jupyter and on the web: its controls, its drawing, and what is shown when.

/** @import { Description, Gesture, View, Wish } from "./types.js" */
import { createLookout } from "./ahead.js";
import { createControls } from "./controls.js";
import { createDrawing } from "./drawing.js";
import { createOutbox } from "./outbox.js";
import { createStore, placesOf, TOOL } from "./store.js";

const REST = 300; // milliseconds without a gesture, after which Python draws what is shown
const DOUBLE_CLICK = { milliseconds: 500, pixels: 8 };

/**
 * @typedef {object} Host The way to Python, whose answers go to the figure's `answer`.
 * @property {(gesture: Gesture) => unknown} send
 * @property {(wish: Wish) => Promise<View[]>} ahead
 * @property {string} waiting What to say when no answer comes.
 */

/**
 * @param {HTMLElement} box
 * @param {Description} description
 * @param {View} first
 * @param {Host} [host] Without it, the figure shows only what it is given by `stock`.
 */
export function createFigure(box, description, first, host) {
  const store = createStore(Object.keys(description.controls));
  let places = placesOf(first);
  let edition = first.edition;
  /** @type {string[]} */
  let recorded = []; // the controls whose frames the build stored, until Python takes over
  /** @type {Set<string | undefined>} */
  let overtaken = new Set(); // gestures whose answers are older than the picture
  let [shown, isDraft, isConfirmed] = ["", false, true];
  let [inHand, direction, resting] = ["", 0, 0];
  /** @type {{gesture: Gesture, time: number} | null} */
  let latest = null;

  const words = { working: "Working…", waiting: host?.waiting ?? "", "": "" };
  const outbox = createOutbox(
    (gesture) => host?.send(gesture),
    (state) => drawing.sayOfWaiting(words[state]),
  );
  const controls = createControls(box, description, { set, post, take, isReady: isUpToDate });
  const drawing = createDrawing(box, host && { post, isIdle: outbox.isIdle });
  const lookout = createLookout(store, async (wish) => (await host?.ahead(wish)) ?? [], hand, keep);

  // Any other gesture changes the figure in a way that only Python knows.
  function storeHolds() {
    return outbox.unanswered().every(({ kind }) => kind === "set" || kind === "finish");
  }

  function isUpToDate() {
    return outbox.unanswered().every((gesture) => gesture.isShown);
  }

  function hand() {
    if (!inHand || isDraft || !box.isConnected || !isUpToDate()) return null;
    return { places, target: inHand, last: description.controls[inHand].last, direction };
  }

  /** @param {string} slider The one that has the pointer or the focus now, or "". */
  function take(slider) {
    inHand = slider;
    direction = 0;
    // Away from the sliders, the reader may change what the figure is drawn from.
    if (!slider && !recorded.length) store.clear();
    lookout.forget();
    lookout.look();
  }

  /** @param {View} view */
  function draw({ frame, points }) {
    if (!frame) return;
    const parsed = JSON.parse(frame);
    [shown, isDraft] = [frame, parsed.isDraft];
    drawing.draw(parsed, points);
  }

  /** @param {View} view */
  function keep(view) {
    if (view.edition !== edition) store.clear();
    [edition, recorded] = [view.edition, []];
    lookout.measure(view);
    store.put(view);
    store.trim(places, inHand);
  }

  function confirmAtRest() {
    clearTimeout(resting);
    if (!host) return;
    const isFinal = isConfirmed && !isDraft;
    drawing.setBusy(!isFinal || !outbox.isIdle());
    if (isFinal) return;
    const confirm = () => (outbox.isIdle() ? outbox.post({ kind: "finish" }) : confirmAtRest());
    resting = setTimeout(confirm, REST);
  }

  /** @type {(target: string, position: number) => void} */
  function set(target, position) {
    direction = Math.sign(position - places[target]);
    places = { ...places, [target]: position };
    const canLookUp = target !== TOOL && storeHolds();
    const exact = canLookUp ? store.get(places) : undefined;
    const ready = exact ?? (canLookUp && recorded.length ? store.nearest(places, recorded) : null);
    if (ready?.frame) {
      overtaken = new Set(outbox.unanswered().map(({ id }) => id));
      isConfirmed = false;
      draw(ready);
      controls.label(ready.settings);
    }
    post({ kind: "set", target, position, isShown: Boolean(exact?.frame) });
    lookout.look();
  }

  /** @param {Gesture} gesture */
  function isSecondClick({ kind, panel, at }) {
    if (kind !== "tap" || latest?.gesture.kind !== "tap" || latest.gesture.panel !== panel) {
      return false;
    }
    const shift = (at ?? []).map((value, axis) => value - (latest?.gesture.at?.[axis] ?? 0));
    const isSoon = performance.now() - latest.time < DOUBLE_CLICK.milliseconds;
    return isSoon && Math.hypot(...shift) < DOUBLE_CLICK.pixels;
  }

  /** @param {Gesture} gesture */
  function post(gesture) {
    if (host) outbox.post(isSecondClick(gesture) ? { ...gesture, isSecondClick: true } : gesture);
    latest = { gesture, time: performance.now() };
    confirmAtRest();
  }

  /** Python's view, after the gesture `id` or after a change of its own.
   * @type {(view: View, id?: string) => void} */
  function answer(view, id) {
    const gesture = outbox.unanswered().find((one) => one.id === id);
    const isOld = gesture && overtaken.has(id);
    outbox.answered(id, view.milliseconds);
    if (view.frame && !isOld) {
      const isSame = gesture?.kind === "finish" && view.frame === shown;
      if (!isSame) draw(view);
      isConfirmed = true;
      controls.label(view.settings);
      // The same values gave another picture, so the figure depends on more than its values.
      const expected = store.get(placesOf(view))?.frame;
      if (expected && expected !== view.frame) store.clear();
      if (!isDraft) keep(view);
    } else if (!view.frame && outbox.isIdle()) isConfirmed = false;
    if (view.edition !== edition) store.clear();
    [edition, recorded] = [view.edition, []];
    // A control that the hand has moved on since must not jump back.
    const moved = outbox.unanswered().flatMap(({ kind, target }) => (kind === "set" ? target : []));
    for (const [name, place] of Object.entries(placesOf(view))) {
      if (!moved.includes(name)) places = { ...places, [name]: place };
    }
    controls.place(places);
    drawing.offerUndo(Boolean(view.canUndo));
    drawing.overlay();
    // A change that another window made is that window's to finish.
    if (gesture || id === undefined) confirmAtRest();
    if (inHand) lookout.look();
  }

  /** @param {View} view */
  function show(view) {
    places = placesOf(view);
    controls.place(places);
    controls.label(view.settings);
    drawing.offerUndo(Boolean(view.canUndo));
    draw(view);
  }

  show(first);
  lookout.measure(first);

  return {
    answer,
    show,
    /** The gesture `id` will get no view.
     * @param {string} [id] */
    giveUp(id) {
      clearTimeout(resting);
      outbox.answered(id);
      drawing.setBusy(!outbox.isIdle());
      drawing.overlay();
    },
    /** Frames from the build, for the controls `names`.
     * @type {(views: View[], names: string[]) => void} */
    stock(views, names) {
      for (const view of views) store.put(view);
      recorded = names;
    },
    look: lookout.look,
  };
}
