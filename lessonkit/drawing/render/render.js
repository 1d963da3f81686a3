// Draws the frames of svg.py as SVG, and reports gestures in pixels. No mathematics lives here.

const SVG = "http://www.w3.org/2000/svg";
const REACH = { mouse: 13, pen: 16, touch: 26 }; // screen pixels within which a point is hit
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NEIGHBOURS = { n: 1, p: -1 };
const MOMENT = 400; // milliseconds before the figure says that it is working
const PATIENCE = 2000; // and more before it says that Python has not answered
const REST = 300; // milliseconds without a gesture, after which a draft is made exact
const SHORTEST_GAP = 20; // milliseconds between gestures that are on their way together
const MOST_ON_THEIR_WAY = 8;
const REPLACEABLE = ["move", "set", "ping"];

function html(parent, className) {
  return parent.appendChild(Object.assign(document.createElement("div"), { className }));
}

function svg(parent, tag, attributes = {}) {
  return parent.appendChild(set(document.createElementNS(SVG, tag), attributes));
}

// Writing only what differs spares the browser most of its work on each frame.
function set(node, attributes) {
  node.written ??= {};
  for (const [name, value] of Object.entries(attributes)) {
    if (node.written[name] !== value) node.setAttribute(name, (node.written[name] = value));
  }
  return node;
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function resize(parent, count, add) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) add();
  return [...parent.children];
}

function changed(node, content) {
  const before = node.shows;
  node.shows = JSON.stringify(content);
  return node.shows !== before;
}

const isMovable = (item) => Boolean(item.handle || item.editable);

function place(node, [x, y]) {
  if (node.x === x && node.y === y) return;
  set(Object.assign(node, { x, y }), { transform: `translate(${x} ${y})` });
}

function drawStamps(group, item, isLive) {
  const glyphs = item.glyphs.map((glyph) => JSON.stringify(glyph));
  const canMove = isLive && isMovable(item);
  const add = () => svg(group, "g", canMove ? { class: "svm-handle" } : {});
  resize(group, item.at.length, add).forEach((node, i) => {
    if (node.glyph !== glyphs[item.which[i]]) {
      node.glyph = glyphs[item.which[i]];
      drawItems(node, item.glyphs[item.which[i]]);
    }
    place(node, item.at[i]);
  });
  if (canMove) {
    const label = item.handle ?? "Data points. N and P choose one, Enter clicks it";
    set(group, { tabindex: 0, role: "button", "aria-label": `${label}. Arrow keys move it.` });
  }
}

function drawBars(group, item) {
  resize(group, item.boxes.length, () => svg(group, "rect")).forEach((node, i) => {
    const [x, y, width, height] = item.boxes[i];
    set(node, { x, y, width, height, style: `fill:${item.fills[item.which[i]]}` });
  });
}

// Points and bars arrive in tenths of a pixel.
function inPixels(item) {
  const scaled = (rows) => rows?.map((row) => row.map((tenths) => tenths / 10));
  return { ...item, at: scaled(item.at), boxes: scaled(item.boxes) };
}

// Nodes outlive frames, so that a handle keeps the focus and a finger keeps its target.
function drawItems(parent, items, isLive = false) {
  const old = new Map([...parent.children].map((node) => [node.key, node]));
  const counts = {};
  const nodes = items.map(inPixels).map((item) => {
    const kind = item.handle ?? (item.editable ? "data" : item.at ? "stamps" : item.tag);
    const key = `${kind} ${(counts[kind] = (counts[kind] ?? 0) + 1)}`;
    const node = old.get(key) ?? document.createElementNS(SVG, item.tag);
    old.delete(key);
    Object.assign(node, { key, item });
    if (item.at) drawStamps(node, item, isLive);
    else if (item.boxes) drawBars(node, item);
    else set(node, item.set);
    if (item.tag === "text") write(node, item.text);
    return node;
  });
  old.forEach((node) => node.remove());
  nodes.forEach((node, i) => {
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
  });
}

function addPanel(row) {
  const node = svg(row, "svg", { class: "svm-panel" });
  node.backdrop = svg(node, "g", { "aria-hidden": true });
  node.window = svg(node, "svg"); // an inner <svg> clips what is in it
  node.contents = svg(node.window, "g");
  node.highlights = svg(node, "g", { class: "svm-highlights" });
}

function drawPanel(node, panel, isLive) {
  const [[width, height], [left, top, right, bottom]] = [panel.size, panel.box];
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  node.box = panel.box;
  set(node, { viewBox: `0 0 ${width} ${height}`, style: `--width:${width}` });
  set(node.window, { ...box, viewBox: Object.values(box).join(" ") });
  drawItems(node.backdrop, panel.backdrop);
  drawItems(node.contents, panel.contents, isLive);
}

function drawReadouts(parent, readouts) {
  const parts = () => ["span", "b"].map((tag) => document.createElement(tag));
  const add = () => html(parent, "svm-readout").append(...parts());
  resize(parent, readouts.length, add).forEach((node, i) => {
    readouts[i].forEach((text, part) => write(node.children[part], text));
  });
}

function drawLegend(parent, legend) {
  if (!changed(parent, legend)) return;
  parent.replaceChildren();
  for (const [label, items] of legend) {
    const entry = html(parent, "svm-key");
    drawItems(svg(entry, "svg", { viewBox: "0 0 30 22", "aria-hidden": true }), items);
    entry.append(label);
  }
}

function toPanel(panel, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(panel.getScreenCTM().inverse());
  return [x, y];
}

function inside([left, top, right, bottom], [x, y]) {
  return [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
}

const hasTips = (item) => Object.keys(item.tips ?? {}).length > 0;

// The point or bar nearest to the pointer, as { panel, group, index }. Handles win ties.
function hit(panel, pointer, reach) {
  const [x, y] = toPanel(panel, pointer);
  let [best, nearest] = [null, reach / panel.getScreenCTM().a];
  for (const group of panel.contents.children) {
    const { item } = group;
    if (!(isMovable(item) || item.linked || item.rows || hasTips(item))) continue;
    const distances = item.at
      ? item.at.map(([px, py]) => Math.hypot(px - x, py - y) - (item.handle ? 5 : 0))
      : item.boxes.map(([left, top, width, height]) => {
          const beside = Math.abs(left + width / 2 - x);
          const isOver = beside <= width / 2 + 2 && y > top - 25 && y < top + height + 8;
          return isOver ? beside / (width + 4) : Infinity;
        });
    distances.forEach((distance, index) => {
      if (distance <= nearest) [best, nearest] = [{ panel, group, index }, distance];
    });
  }
  return best;
}

// Rings the chosen mark and all that is linked to it, and gives the lines of its tooltip.
function highlight(panels, chosen) {
  const { item } = chosen?.group ?? { item: {} };
  const row = item.linked ? chosen.index : item.rows?.[chosen.index];
  const lines = new Set(row === undefined ? [] : [`point ${row + 1} (row ${row})`]);
  for (const panel of panels) {
    panel.highlights.replaceChildren();
    for (const group of chosen ? panel.contents.children : []) {
      const { at, boxes, linked, rows, tips } = group.item;
      const i = group === chosen.group ? chosen.index : linked ? row : rows?.indexOf(row);
      if (at?.[i]) {
        svg(panel.highlights, "circle", { r: 14, transform: group.children[i].written.transform });
      } else if (boxes?.[i]) {
        const [x, y, width, height] = boxes[i];
        svg(panel.highlights, "rect", { x: x - 2, y: y - 2, width: width + 4, height: height + 4 });
      } else continue;
      for (const name in tips) lines.add(`${name}: ${tips[name].split("\t")[i]}`);
    }
  }
  return [...lines];
}

// Of the moves that wait only the newest is kept. Several are on their way at once only as far as
// the connection, not Python, is what takes the time, so that none queues up in the kernel.
// A gesture or its answer can be lost with the connection, so a long wait ends in a ping.
function createOutbox(send, say) {
  const [waiting, sent] = [[], []];
  let [gap, roundTrip, lastSent, timer, pause] = [Infinity, Infinity, 0, 0, 0];
  function wait(time) {
    timer = setTimeout(() => {
      say(time < PATIENCE ? "working" : "waiting");
      wait(Math.max(PATIENCE, 2 * time));
      if (time >= PATIENCE) send({ kind: "ping", id: sent.at(-1).id, isRepeat: true });
    }, time);
  }
  function next() {
    clearTimeout(pause);
    if (!waiting.length) return;
    if (sent.length) {
      if (!(sent.length + 1 <= Math.min(MOST_ON_THEIR_WAY, roundTrip / gap))) return;
      const rest = lastSent + gap - performance.now();
      if (rest > 0) return void (pause = setTimeout(next, rest));
    } else wait(MOMENT);
    const gesture = waiting.shift();
    sent.push({ id: gesture.id, time: (lastSent = performance.now()) });
    send(gesture);
    next();
  }
  return {
    isIdle: () => !sent.length,
    // `work` is the milliseconds that Python spent on the newest frame.
    answered(id, work = Infinity) {
      const done = sent.splice(0, sent.findIndex((gesture) => gesture.id === id) + 1).at(-1);
      if (!done) return;
      roundTrip = Math.min(roundTrip, performance.now() - done.time);
      gap = Math.max(SHORTEST_GAP, 2 * work);
      clearTimeout(timer);
      say("");
      if (sent.length) wait(MOMENT);
      next();
    },
    post(gesture) {
      const last = waiting.at(-1);
      const isSameMove = last?.kind === gesture.kind && REPLACEABLE.includes(gesture.kind);
      if (isSameMove && last.target === gesture.target) waiting.pop();
      waiting.push({ ...gesture, id: Math.random().toString(36) });
      next();
    },
  };
}

// Without `send`, as in a replay, the drawing has tooltips and nothing to drag.
export function createDrawing(element, send, waiting = "Waiting for Python.") {
  const root = html(element, "svm-figure");
  const [readouts, stage, legend, hint] = ["readouts", "stage", "legend", "hint"].map((name) =>
    html(root, `svm-${name}`),
  );
  const [rows, notice, tip, slow] = ["rows", "notice", "tip", "slow"].map((name) =>
    html(stage, `svm-${name}`),
  );
  set(root, { role: "group" });
  for (const message of [notice, slow]) set(message, { role: "status" });
  set(tip, { "aria-live": "polite" });
  const words = { working: "Working…", waiting };
  const outbox = createOutbox(send, (state) => write(slow, words[state] ?? ""));

  let panels = [];
  let frames = 0;
  let chosen = null; // under the pointer, or chosen with the keyboard
  let press = null; // from pointer down to pointer up
  let ahead = null; // a handle that is drawn where the hand put it, until Python catches up
  let finishing = 0;

  function finishAtRest() {
    const finish = () => (outbox.isIdle() ? outbox.post({ kind: "finish" }) : finishAtRest());
    finishing = setTimeout(finish, REST);
  }

  function overlay() {
    if (ahead) {
      const node = ahead.group.children[ahead.index];
      if (!press?.isDrag && outbox.isIdle()) ahead.at = null;
      if (node) place(node, ahead.at ?? ahead.group.item.at[ahead.index]);
      if (!ahead.at) ahead = null;
    }
    const node = chosen?.group.children[chosen.index];
    const lines = highlight(panels, node?.isConnected ? chosen : null);
    write(tip, press?.isDrag ? "" : lines.join("\n"));
    if (!tip.textContent) return;
    const [mark, area] = [node.getBoundingClientRect(), stage.getBoundingClientRect()];
    const fitsRight = mark.right + 16 + tip.offsetWidth < area.right;
    const left = fitsRight ? mark.right + 16 : mark.left - 16 - tip.offsetWidth;
    const top = Math.min(mark.top - area.top, area.height - tip.offsetHeight);
    tip.style.cssText = `left:${Math.max(0, left - area.left)}px;top:${top}px`;
  }

  function post(kind, { panel, group, index }, at) {
    const { handle, snap } = group.item;
    outbox.post({ kind, panel: panels.indexOf(panel), target: handle ?? index, at, snap });
  }

  function move(mark, to) {
    ahead = { ...mark, at: inside(mark.panel.box, to) };
    post("move", mark, ahead.at);
    overlay();
  }

  function clickOnNothing(panel, at) {
    if (String(inside(panel.box, at)) !== String(at)) return;
    const group = [...panel.contents.children].findLast(({ item }) => item.tap || item.editable);
    if (group?.item.tap) move({ panel, group, index: 0 }, at);
    else if (group) post("tap", { panel, group, index: null }, at);
  }

  function point(event, reach = REACH[event.pointerType] ?? REACH.mouse) {
    const panel = event.target.closest(".svm-panel");
    const mark = panel && hit(panel, event.touches?.[0] ?? event, reach);
    return { panel, mark, canMove: Boolean(send && mark && isMovable(mark.group.item)) };
  }

  rows.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const { panel, mark, canMove } = point(event);
    if (!panel) return;
    press = { panel, mark, canMove, from: toPanel(panel, event), isDrag: false };
    chosen = mark;
    if (canMove) {
      press.origin = mark.group.item.at[mark.index];
      rows.setPointerCapture(event.pointerId);
      mark.group.current = mark.index;
      mark.group.focus({ preventScroll: true });
    }
    overlay();
  });

  rows.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (press?.canMove) {
      const shift = toPanel(press.panel, event).map((value, axis) => value - press.from[axis]);
      press.isDrag ||= Math.hypot(...shift) > 3;
      if (press.isDrag) move(press.mark, press.origin.map((value, axis) => value + shift[axis]));
      return;
    }
    const { mark, canMove } = point(event);
    rows.style.cursor = canMove ? "grab" : "";
    if (mark?.group === chosen?.group && mark?.index === chosen?.index) return;
    chosen = mark;
    overlay();
  });

  function release(event) {
    if (!press || !event.isPrimary) return;
    const { panel, mark, canMove, from, isDrag } = press;
    const at = toPanel(panel, event);
    const isStill = !isDrag && Math.hypot(at[0] - from[0], at[1] - from[1]) < 6;
    press = null;
    if (send && isStill && event.type === "pointerup") {
      if (!canMove) clickOnNothing(panel, at);
      else if (mark.group.item.editable) post("tap", mark, at);
    }
    overlay();
  }
  rows.addEventListener("pointerup", release);
  rows.addEventListener("pointercancel", release);

  function letGo() {
    if (press?.canMove) return;
    chosen = null;
    overlay();
  }
  rows.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && letGo());
  rows.addEventListener("focusout", letGo);

  // A finger on a handle drags it; anywhere else it scrolls the page.
  const keepTouch = (event) => point(event, REACH.touch).canMove && event.preventDefault();
  rows.addEventListener("touchstart", keepTouch, { passive: false });
  // The browser would take the focus from the handle, if the pointer is only near it.
  rows.addEventListener("mousedown", (event) => press?.canMove && event.preventDefault());

  function focused(group) {
    const count = group.item?.at?.length;
    if (!count) return null;
    group.current = ((group.current ?? 0) + count) % count;
    return { panel: group.closest(".svm-panel"), group, index: group.current };
  }

  rows.addEventListener("focusin", ({ target }) => {
    chosen = focused(target);
    overlay();
  });

  rows.addEventListener("keydown", (event) => {
    const { key, target: group } = event;
    const mark = focused(group);
    if (!mark || event.ctrlKey || event.metaKey || event.altKey) return;
    const isAhead = ahead?.group === group && ahead.index === mark.index;
    const at = isAhead ? ahead.at : group.item.at[mark.index];
    if (key in ARROWS) {
      const steps = event.shiftKey ? 5 : 1;
      move(mark, at.map((value, axis) => value + steps * ARROWS[key][axis] * group.item.step[axis]));
    } else if (!group.item.editable || event.shiftKey) return;
    else if (key in NEIGHBOURS) group.current += NEIGHBOURS[key];
    else if (key === "Enter") post("tap", mark, inside(mark.panel.box, [at[0] + 12, at[1] - 12]));
    else if (key === "Delete" || key === "Backspace") post("delete", mark, at);
    else return;
    event.preventDefault();
    event.stopPropagation();
    chosen = focused(group);
    overlay();
  });

  return {
    draw(frame) {
      set(root, { "aria-label": frame.description });
      set(stage, { style: `--width:${frame.size[0]};--height:${frame.size[1]}` });
      drawReadouts(readouts, frame.readouts);
      panels = resize(rows, frame.rows.length, () => html(rows, "svm-row")).flatMap((row, i) => {
        const nodes = resize(row, frame.rows[i].length, () => addPanel(row));
        nodes.forEach((node, j) => drawPanel(node, frame.rows[i][j], Boolean(send)));
        return nodes;
      });
      drawLegend(legend, frame.legend);
      write(notice, frame.notice);
      write(hint, frame.hint);
      overlay();
      clearTimeout(finishing);
      if (frame.isDraft) finishAtRest();
      root.dataset.frame = ++frames;
    },
    post: outbox.post,
    isIdle: outbox.isIdle,
    answered(id, work) {
      outbox.answered(id, work);
      overlay();
    },
  };
}
