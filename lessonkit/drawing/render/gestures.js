// Turns the mouse, fingers and keys into gestures in pixels, and shows tooltips.

/** @import { Gesture, Group, Mark, PanelNode } from "./types.js" */
/** @import { Pointer } from "./marks.js" */
import { targetOf } from "../../dom.js";
import { watchFinger } from "./finger.js";
import { highlight, hit, inside, toPanel } from "./marks.js";
import { place, write } from "./nodes.js";
import { groupsOf, isMovable } from "./paint.js";

/** @type {Record<string, number>} */
const REACH = { mouse: 13, pen: 16, touch: 26 }; // screen pixels within which a point is hit
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const NEIGHBOURS = { n: 1, p: -1 };

/** @param {Element} node */
const panelOf = (node) => /** @type {PanelNode} */ (node.closest(".svm-panel"));

/**
 * Gives a function that redraws what lies over the frame: rings, the tooltip, a dragged handle.
 * @param {{stage: HTMLElement, rows: HTMLElement, tip: HTMLElement, panels: PanelNode[],
 *   points?: number[] | null}} view
 * @param {{post(gesture: Gesture): void, isIdle(): boolean}} outbox
 * @param {boolean} isLive
 */
export function watchGestures(view, outbox, isLive) {
  const { stage, rows, tip } = view;
  /** @type {Mark | null} */
  let chosen = null; // under the pointer, or chosen with the keyboard
  /** @type {{panel: PanelNode, from: number[], time: number, isDrag: boolean, held?: Mark & {at: number[]}} | null} */
  let press = null; // from pointer down to pointer up
  /** @type {(Mark & {at: number[]}) | null} */
  let ahead = null; // a handle that is drawn where the hand put it, until Python catches up
  let annotating = 0;
  let isByFinger = false;

  // Python may have removed a row since this frame, so a point goes by its lasting number.
  /** @param {number} row */
  const numberOf = (row) => view.points?.[row] ?? row;

  function overlay() {
    if (ahead) {
      const node = ahead.group.children[ahead.index];
      const isCaughtUp = !press?.isDrag && outbox.isIdle();
      if (node) place(node, isCaughtUp ? ahead.group.item.at[ahead.index] : ahead.at);
      if (isCaughtUp) ahead = null;
    }
    // Placing the tooltip lays the page out, so it is done once for each paint.
    cancelAnimationFrame(annotating);
    if (chosen) annotating = requestAnimationFrame(annotate);
  }

  /** @param {Mark | null} mark */
  function choose(mark) {
    chosen = mark;
    annotate();
  }

  function annotate() {
    const node = chosen?.group.children[chosen.index];
    const lines = highlight(view.panels, node?.isConnected ? chosen : null);
    write(tip, press?.isDrag ? "" : lines.join("\n"));
    if (!node || !tip.textContent) return;
    const [mark, area] = [node.getBoundingClientRect(), stage.getBoundingClientRect()];
    const fitsRight = mark.right + 16 + tip.offsetWidth < area.right;
    const left = fitsRight ? mark.right + 16 : mark.left - 16 - tip.offsetWidth;
    const rise = isByFinger ? tip.offsetHeight + 16 : 0; // the hand hides what is below
    const top = Math.max(0, Math.min(mark.top - area.top - rise, area.height - tip.offsetHeight));
    tip.style.cssText = `left:${Math.max(0, left - area.left)}px;top:${top}px`;
  }

  /** @type {(kind: string, mark: Omit<Mark, "index"> & {index: number | null}, at: number[]) => void} */
  function post(kind, { panel, group, index, point }, at) {
    const { handle, snap } = group.item;
    const where = { panel: view.panels.indexOf(panel), target: handle ?? index, at, snap };
    const gesture = { kind, ...where, stroke: press?.time };
    const isOnPoint = !handle && index !== null;
    outbox.post(isOnPoint ? { ...gesture, point: point ?? numberOf(index) } : gesture);
  }

  /** @type {(mark: Mark, to: number[]) => void} */
  function move(mark, to) {
    ahead = { ...mark, at: inside(mark.panel.box, to) };
    post("move", mark, ahead.at);
    overlay();
  }

  /** @type {(panel: PanelNode, at: number[]) => void} */
  function clickOnNothing(panel, at) {
    if (String(inside(panel.box, at)) !== String(at)) return;
    const group = groupsOf(panel.contents).findLast(({ item }) => item.tap || item.editable);
    if (group?.item.tap) move({ panel, group, index: 0 }, at);
    else if (group) post("tap", { panel, group, index: null }, at);
  }

  /** @type {(event: Event, pointer: Pointer, pointerType: string) => {panel?: PanelNode, mark: Mark | null, canMove: boolean}} */
  function point(event, pointer, pointerType) {
    const panel = panelOf(targetOf(event));
    const mark = panel && hit(panel, pointer, REACH[pointerType] ?? REACH.mouse);
    return { panel, mark, canMove: Boolean(isLive && mark && isMovable(mark.group.item)) };
  }

  /** @param {PointerEvent} event */
  function take(event) {
    const { panel, mark, canMove } = point(event, event, event.pointerType);
    if (!panel) return false;
    isByFinger = event.pointerType === "touch";
    press = { panel, from: toPanel(panel, event), time: event.timeStamp, isDrag: false };
    if (mark && canMove) {
      press.held = { ...mark, point: numberOf(mark.index), at: mark.group.item.at[mark.index] };
      mark.group.current = mark.index;
      mark.group.focus({ preventScroll: true });
    }
    choose(mark);
    return canMove;
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (!press?.held) return;
    const { from, held } = press;
    const shift = toPanel(press.panel, event).map((value, axis) => value - from[axis]);
    press.isDrag ||= Math.hypot(...shift) > 3;
    const to = held.at.map((value, axis) => value + shift[axis]);
    if (press.isDrag) move(held, to);
  }

  /** @param {PointerEvent} [up] Without it, the press ends in no click. */
  function release(up) {
    if (!press) return;
    const { panel, held, from, isDrag } = press;
    press = null;
    const at = up && toPanel(panel, up);
    if (isLive && at && !isDrag && Math.hypot(at[0] - from[0], at[1] - from[1]) < 6) {
      if (!held) clickOnNothing(panel, at);
      else if (held.group.item.editable) post("tap", held, at);
    }
    overlay();
  }

  /** @param {PointerEvent} event */
  const isMouseOrPen = (event) => event.isPrimary && event.pointerType !== "touch";

  rows.addEventListener("pointerdown", (event) => {
    if (!isMouseOrPen(event) || event.button !== 0) return;
    if (take(event)) rows.setPointerCapture(event.pointerId);
  });
  rows.addEventListener("pointermove", (event) => {
    if (!isMouseOrPen(event)) return;
    if (press?.held) return drag(event);
    isByFinger = false;
    const { mark, canMove } = point(event, event, event.pointerType);
    rows.style.cursor = canMove ? "grab" : "";
    if (mark?.group === chosen?.group && mark?.index === chosen?.index) return;
    choose(mark);
  });
  rows.addEventListener("pointerup", (event) => isMouseOrPen(event) && release(event));
  rows.addEventListener("pointercancel", (event) => isMouseOrPen(event) && release());

  watchFinger(rows, {
    tap(down) {
      take(down);
      release(down);
    },
    hold: (down) => rows.classList.toggle("svm-lifted", take(down)),
    drag,
    end(isCancelled) {
      rows.classList.remove("svm-lifted");
      release();
      if (isCancelled) choose(null);
    },
  });

  function letGo() {
    if (press?.held) return;
    choose(null);
  }
  rows.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && letGo());
  rows.addEventListener("focusout", letGo);

  // A pen that drags a point would also scroll the page.
  /** @param {TouchEvent} event */
  const keepPen = (event) => press?.held && event.preventDefault();
  rows.addEventListener("touchstart", keepPen, { passive: false });
  // The browser would take the focus from the handle, if the pointer is only near it.
  rows.addEventListener("mousedown", (event) => press?.held && event.preventDefault());

  /** @type {(event: Event) => Mark | null} */
  function focused(event) {
    const group = /** @type {Group} */ (event.target);
    const count = group.item?.at?.length;
    if (!count) return null;
    group.current = ((group.current ?? 0) + count) % count;
    return { panel: panelOf(group), group, index: group.current };
  }

  rows.addEventListener("focusin", (event) => choose(focused(event)));

  rows.addEventListener("keydown", (event) => {
    const mark = focused(event);
    if (!mark || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const { group, index } = mark;
    const at = ahead?.group === group && ahead.index === index ? ahead.at : group.item.at[index];
    if (key in ARROWS) {
      const steps = event.shiftKey ? 5 : 1;
      move(
        mark,
        at.map((value, axis) => value + steps * ARROWS[key][axis] * group.item.step[axis]),
      );
    } else if (!group.item.editable || event.shiftKey) return;
    else if (key in NEIGHBOURS) group.current = index + NEIGHBOURS[key];
    else if (key === "Enter") post("tap", mark, inside(mark.panel.box, [at[0] + 12, at[1] - 12]));
    else if (key === "Delete" || key === "Backspace") post("delete", mark, at);
    else return;
    event.preventDefault();
    event.stopPropagation();
    if (key in ARROWS) chosen = mark;
    else choose(focused(event));
    overlay();
  });

  return overlay;
}
