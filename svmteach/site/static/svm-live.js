// A live figure: HTML controls and the course's own drawing, with Python behind them.

(() => {
  const { add, python } = SVM;
  const figures = new Set();

  // Each kind adds its inputs, calls `set` with a position, and gives a way to show a setting.
  function slider(bars, { label, last, interval }, set, isIdle) {
    const box = add(bars.sliders, "label", { className: "svm-slider" });
    add(box, "span", { textContent: label });
    const input = add(box, "input", { type: "range", max: last });
    const value = add(box, "span", { className: "svm-value", ariaHidden: true });
    input.addEventListener("input", () => set(input.valueAsNumber));
    if (interval) player(bars.others, input, interval, set, isIdle);
    return ({ position, text, disabled }) => {
      if (position !== undefined) input.value = position;
      value.textContent = input.ariaValueText = text;
      input.disabled = disabled;
    };
  }

  function player(bar, input, interval, set, isIdle) {
    const button = add(bar, "button", { textContent: "Play", className: "svm-play" });
    let timer = 0;
    function pause() {
      timer = clearInterval(timer);
      button.textContent = "Play";
    }
    function step() {
      if (input.value === input.max || !input.isConnected) pause();
      else if (isIdle()) set(++input.valueAsNumber);
    }
    bar.parentNode.addEventListener("svm-reset", pause);
    button.addEventListener("click", () => {
      if (timer) return pause();
      if (input.value === input.max) set((input.valueAsNumber = 0));
      timer = setInterval(step, interval);
      button.textContent = "Pause";
    });
  }

  function labelled(bars, label, tag, properties) {
    const box = add(bars.others, "label");
    add(box, "span", { textContent: label });
    return add(box, tag, properties);
  }

  function choice(bars, { label, texts }, set) {
    const input = labelled(bars, label, "select", { onchange: () => set(input.selectedIndex) });
    input.ariaLabel = label;
    texts.forEach((text) => add(input, "option", { text }));
    return ({ position = input.selectedIndex, disabled }) =>
      Object.assign(input, { selectedIndex: position, disabled });
  }

  function onOrOff(bars, { label }, set) {
    const onchange = () => set(Number(input.checked));
    const input = labelled(bars, label, "input", { type: "checkbox", onchange });
    return ({ position = input.checked, disabled }) =>
      Object.assign(input, { checked: Boolean(position), disabled });
  }

  function buttons(bars, { texts }, set) {
    const group = add(bars.others, "span", { className: "svm-buttons", role: "group" });
    const press = (chosen) => all.forEach((button, i) => (button.ariaPressed = i === chosen));
    const all = texts.map((textContent, i) =>
      add(group, "button", { textContent, onclick: () => (press(i), set(i)) }),
    );
    return ({ position, disabled }) => {
      if (position !== undefined) press(position);
      all.forEach((button) => (button.disabled = disabled));
    };
  }

  const KINDS = { slider, log: slider, stops: slider, choice, switch: onOrOff, buttons };

  // Python can be stopped, so each figure keeps the gestures that lead to what it shows.
  function remember(log, { id, ...gesture }) {
    const { kind, target } = gesture;
    if (kind === "finish") return;
    const isRepeat = log.at(-1)?.kind === kind && log.at(-1).target === target;
    if (kind === "reset" || kind === "preset") log.length = 0;
    else if (isRepeat && (kind === "move" || kind === "set")) log.pop();
    log.push(gesture);
  }

  // `live` comes from inpage/showing.py. `replay` has the frames that the build stored, if any.
  SVM.liveFigure = (box, live, createDrawing, replay) => {
    const { cell, figure } = live;
    const log = SVM.savedGestures(cell, figure);
    const positions = {};
    let isKnown = false; // whether this Python has had the log
    let isReplaying = Boolean(replay) && !log.length;

    box.replaceChildren();
    box.classList.add("svm-live");
    const bars = {
      sliders: add(box, "div", { className: "svm-replay-controls svm-controls" }),
      others: add(box, "div", { className: "svm-replay-controls svm-controls svm-others" }),
    };
    const drawing = createDrawing(box, (gesture) => gesture.kind === "ping" || send(gesture));
    const shows = {};
    for (const [name, control] of Object.entries(live.controls)) {
      const set = (position) => {
        positions[name] = position;
        drawing.post({ kind: "set", target: name, position });
        if (isReplaying) replayNearest(name);
      };
      shows[name] = KINDS[control.kind](bars, control, set, drawing.isIdle);
      shows[name](live.settings[name]);
    }
    function addButton(textContent, className, gesture) {
      add(bars.others, "button", { textContent, className }).onclick = () => {
        box.dispatchEvent(new Event("svm-reset"));
        isReplaying = false;
        drawing.post(gesture);
      };
    }
    for (const target of live.presets) addButton(target, "svm-preset", { kind: "preset", target });
    addButton("Reset", "svm-reset", { kind: "reset" });

    // Until Python is here, the main controls show the nearest stored picture, and its values.
    function replayNearest(changed) {
      isReplaying = !changed || replay.controls.some(({ name }) => name === changed);
      if (!isReplaying) return;
      let index = 0;
      for (const { name, places, texts, start } of replay.controls) {
        const gaps = places.map((place) => Math.abs(place - positions[name]));
        const stop = name in positions ? gaps.indexOf(Math.min(...gaps)) : start;
        index = index * places.length + stop;
        if (name in positions) shows[name]({ text: texts[stop], disabled: false });
      }
      drawing.draw(replay.frames[index]);
    }

    async function send(gesture) {
      if (gesture && gesture.kind !== "set") isReplaying = false;
      let reply;
      try {
        reply = await python.ask(() => {
          const before = isKnown || !(log.length || live.frame) ? [] : [{ kind: "reset" }, ...log];
          const gestures = gesture ? [...before, gesture] : before;
          return { cell, figure, gestures, ...SVM.answersSoFar() };
        });
      } catch (error) {
        reply = { error: error.message };
      }
      isReplaying = false;
      if (reply.frame) {
        isKnown = true;
        if (gesture && box.isConnected) (remember(log, gesture), SVM.saveGestures(cell, figure, log));
        drawing.draw(JSON.parse(reply.frame));
      } else if (box.contains(bars.sliders)) {
        box.querySelector(".svm-notice").textContent = reply.error;
      }
      if (gesture) drawing.answered(gesture.id);
      // A control that the hand has moved on since must not jump back.
      for (const [name, setting] of Object.entries(reply.settings ?? {})) {
        shows[name]?.(drawing.isIdle() ? setting : { ...setting, position: undefined });
      }
    }

    if (live.frame) drawing.draw(JSON.parse(live.frame));
    else replayNearest();
    // A finger that only scrolls past a figure does not start a download.
    box.addEventListener("focusin", () => python.start());
    figures.add({
      box,
      revive() {
        isKnown = false;
        if (log.length) send();
      },
    });
    if (log.length) {
      const onSight = new IntersectionObserver(([{ isIntersecting }]) => {
        if (isIntersecting) (onSight.disconnect(), isKnown || send());
      });
      onSight.observe(box);
    }
  };

  python.addEventListener("ready", () => {
    for (const one of figures) one.box.isConnected ? one.revive() : figures.delete(one);
  });
})();
