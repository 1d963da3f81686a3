// Replaces each still with the course's own renderer, and with controls that choose a frame.

(() => {
  const { add, renderer } = SVM;

  async function load(src) {
    const script = add(document.head, "script", { src });
    await new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
    const bytes = Uint8Array.from(atob(script.replay), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).json();
  }

  // Each kind adds its input to a label, and gives it with a way to read which stop it is at.
  const KINDS = {
    slider(label, { texts, start }) {
      const input = add(label, "input", { type: "range", max: texts.length - 1, value: start });
      const output = add(label, "span", { className: "svm-value", ariaHidden: true });
      const show = () => (output.textContent = input.ariaValueText = texts[input.value]);
      input.addEventListener("input", show);
      show();
      return { input, stop: () => input.valueAsNumber };
    },
    choice(label, { texts, start }) {
      const input = add(label, "select");
      texts.forEach((text) => add(input, "option", { text }));
      input.selectedIndex = start;
      return { input, stop: () => input.selectedIndex };
    },
    switch(label, { texts, start }) {
      const input = add(label, "input", { type: "checkbox", checked: texts[start] === "on" });
      return { input, stop: () => Math.max(0, texts.indexOf(input.checked ? "on" : "off")) };
    },
  };

  const withoutPython = ({ hint, ...frame }) =>
    ({ ...frame, hint: /\b(drag|click)\b/i.test(hint) ? `In Jupyter: ${hint}` : hint });

  function replayIn(box, replay, createDrawing) {
    box.replaceChildren();
    box.classList.remove("svm-live");
    const bar = add(box, "div", { className: "svm-replay-controls" });
    const controls = replay.controls.map((control) => {
      const label = add(bar, "label", { className: `svm-${control.kind}` });
      add(label, "span", { textContent: control.label });
      return { ...control, ...KINDS[control.kind](label, control) };
    });
    const drawing = createDrawing(box);

    function draw() {
      const index = controls.reduce((sum, { texts, stop }) => sum * texts.length + stop(), 0);
      drawing.draw(withoutPython(replay.frames[index]));
      for (const { name, input } of controls) input.disabled = replay.disabled[index].includes(name);
    }
    bar.addEventListener("input", draw);
    draw();
  }

  async function enliven(box) {
    const [{ createDrawing }, replay] = await Promise.all([renderer, load(box.dataset.script)]);
    const fallBack = () => replayIn(box, replay, createDrawing);
    if (!box.dataset.live || SVM.python.failure) return fallBack();
    SVM.liveFigure(box, JSON.parse(box.dataset.live), createDrawing, replay);
    SVM.python.addEventListener("failure", () => SVM.python.hasRun || fallBack());
  }

  document.querySelectorAll(".svm-replay").forEach(enliven);
})();
