// What a finger means. A swipe belongs to the page, which scrolls, and it changes nothing.

const HOLD = 350; // milliseconds for which a finger rests on a point to pick it up
const SLIP = 8; // screen pixels that a resting finger may stray

/** @type {(from: PointerEvent, to: PointerEvent) => number[]} */
const travel = (from, to) => [to.clientX - from.clientX, to.clientY - from.clientY].map(Math.abs);

/**
 * Tells a tap, and a hold that becomes a drag, from a swipe.
 * @param {HTMLElement} area
 * @param {{tap(down: PointerEvent): void, hold(down: PointerEvent): boolean,
 *   drag(move: PointerEvent): void, end(isCancelled: boolean): void}} on
 *   `hold` says whether there is something to drag.
 */
export function watchFinger(area, on) {
  /** @type {{down: PointerEvent, isHolding?: boolean, isDragging?: boolean} | null} */
  let finger = null;
  /** @type {PointerEvent | null} */
  let tapped = null;
  let timer = 0;

  function hold() {
    clearTimeout(timer);
    if (finger) finger.isHolding ??= on.hold(finger.down);
  }

  /** @param {boolean} isCancelled */
  function end(isCancelled) {
    clearTimeout(timer);
    if (finger?.isHolding !== undefined) on.end(isCancelled);
    finger = null;
  }

  area.addEventListener("pointerdown", (event) => {
    tapped = null;
    end(true); // a second finger is there to zoom
    if (event.pointerType !== "touch" || !event.isPrimary) return;
    finger = { down: event };
    timer = setTimeout(hold, HOLD);
  });

  area.addEventListener("pointermove", (event) => {
    if (finger?.down.pointerId !== event.pointerId) return;
    if (!finger.isDragging) {
      if (Math.hypot(...travel(finger.down, event)) < SLIP) return;
      // The events' own times decide, since on a busy page the timer may run before a swipe arrives.
      if (event.timeStamp - finger.down.timeStamp < HOLD) return end(true);
      hold();
      if (!finger.isHolding) return end(true);
      finger.isDragging = true;
    }
    on.drag(event);
  });

  area.addEventListener("pointerup", (event) => {
    if (finger?.down.pointerId !== event.pointerId) return;
    if (event.timeStamp - finger.down.timeStamp < HOLD) tapped = finger.down;
    else hold();
    end(false);
  });
  area.addEventListener("pointercancel", () => end(true));

  // The browser sends no click for the touch that stops a gliding page.
  area.addEventListener("click", () => {
    if (tapped) on.tap(tapped);
    tapped = null;
  });

  /** @param {Event} event */
  const keep = (event) => finger?.isHolding && event.cancelable && event.preventDefault();
  area.addEventListener("touchmove", keep, { passive: false });
  area.addEventListener("contextmenu", keep);
}

/**
 * Reports a slider's moves. A finger moves it only by sliding along it, since a mere touch may be
 * the start of a swipe, or may stop a gliding page.
 * @param {HTMLInputElement} input
 * @param {(position: number) => void} set
 */
export function watchSlider(input, set) {
  /** @type {{down: PointerEvent, start: number, isSliding?: boolean} | null} */
  let finger = null;

  input.addEventListener("pointerdown", (down) => {
    finger = down.pointerType === "touch" ? { down, start: input.valueAsNumber } : null;
  });
  input.addEventListener("pointermove", (event) => {
    if (!finger) return;
    const [along, across] = travel(finger.down, event);
    if (Math.hypot(along, across) < SLIP) return;
    finger.isSliding ??= along > across;
  });
  // The browser has taken the finger, to scroll or to zoom.
  input.addEventListener("pointercancel", () => {
    if (!finger) return;
    input.valueAsNumber = finger.start;
    if (finger.isSliding) set(finger.start);
    finger.isSliding = false;
  });
  for (const type of ["touchend", "touchcancel"]) {
    input.addEventListener(type, () => {
      finger = null;
    });
  }
  input.addEventListener("input", () => {
    if (finger && !finger.isSliding) input.valueAsNumber = finger.start;
    else set(input.valueAsNumber);
  });
}
