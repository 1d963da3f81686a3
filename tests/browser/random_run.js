// A hasty reader of one figure. Gives what was done, and what the figure shows at the end.
async ({ box, seed, steps }) => {
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const all = (selector) => [...box.querySelectorAll(selector)];
  const sleep = (time) => new Promise((wake) => setTimeout(wake, time));
  const isBusy = () => box.querySelector(".svm-figure").ariaBusy === "true";
  async function settled() {
    while (isBusy()) await sleep(20);
  }
  const done = [];
  const canDelete = all(".svm-buttons button").some((one) => one.textContent === "Remove");
  const data = () => all("g[tabindex]").find((group) => group.item.editable);
  // The points that are left, for each length that the list has had. A frame may show an old one.
  let [left, lists] = [[], {}];

  async function press(button) {
    button.click();
    done.push(button.matches(".svm-reset") ? ["reset"] : ["press", button.textContent]);
    if (canDelete) await settled();
    left = data()?.item.at.map((_, row) => row) ?? [];
    lists = { [left.length]: left };
  }
  const rowNow = (group) => left.indexOf(lists[group.item.at.length][group.current]);

  async function slide() {
    const inputs = all(".svm-controls :is(input, select)");
    const input = pick(inputs.filter((one) => !one.disabled));
    if (!input) return;
    const note = (position) => done.push(["set", inputs.indexOf(input), position]);
    if (input.type === "checkbox") {
      input.click();
      return note(Number(input.checked));
    }
    if (input.options) {
      input.selectedIndex = Math.floor(random() * input.options.length);
      input.dispatchEvent(new Event("change"));
      return note(input.selectedIndex);
    }
    input.parentNode.dispatchEvent(new Event("pointerenter"));
    await sleep(pick([0, 250]));
    const step = pick([-1, 1, 1, 2, Math.round((random() - 0.5) * input.max)]);
    for (let count = 0; count < 4; count++) {
      input.valueAsNumber += step;
      input.dispatchEvent(new Event("input"));
      note(input.valueAsNumber);
      await sleep(pick([0, 15]));
    }
    input.parentNode.dispatchEvent(new Event("pointerleave"));
  }

  function drag() {
    const handle = pick(all(".svm-handle"));
    if (!handle) return;
    const panel = handle.closest(".svm-panel");
    function pointer(type, clientX, clientY) {
      const options = { clientX, clientY, bubbles: true, isPrimary: true, pointerId: 1 };
      const event = new PointerEvent(type, options);
      panel.dispatchEvent(event);
      const screen = new DOMPoint(event.clientX, event.clientY);
      return screen.matrixTransform(panel.getScreenCTM().inverse());
    }
    const { e, f } = handle.getScreenCTM();
    document.activeElement.blur();
    const from = pointer("pointerdown", e, f);
    const group = document.activeElement;
    const [x, y] = [e + pick([-40, 25]), f + pick([-30, 20])];
    if (!group.item) return pointer("pointercancel", e, f); // something else lies on top
    const [start, target] = [group.item.at[group.current], group.item.handle ?? rowNow(group)];
    const to = pointer("pointermove", x, y);
    pointer("pointerup", x, y);
    const at = [start[0] + (to.x - from.x), start[1] + (to.y - from.y)];
    if (target !== -1) done.push(["move", all(".svm-panel").indexOf(panel), target, at, group.item.snap]);
  }

  async function holdDelete() {
    for (let count = 0; count < 4; count++) {
      const group = data();
      group.current = Math.floor(random() * group.item.at.length);
      const row = rowNow(group);
      group.dispatchEvent(new KeyboardEvent("keydown", { key: "Delete", bubbles: true }));
      if (row === -1) continue;
      done.push(["delete", row]);
      left = left.toSpliced(row, 1);
      lists[left.length] = left;
      await sleep(10);
    }
  }

  const restart = () => press(pick(all(".svm-preset, .svm-reset")));
  await press(box.querySelector(".svm-reset"));
  for (let step = 0; step < steps; step++) {
    await pick([restart, slide, slide, drag, drag, canDelete ? holdDelete : slide])();
    await sleep(pick([0, 0, 30]));
  }
  await settled();

  const texts = (selector) => all(selector).map((node) => node.textContent);
  const drawn = (node) =>
    node.item.at || node.item.boxes
      ? (node.item.at ?? node.item.boxes).map((row) => row.map((value) => Math.round(value * 10)))
      : (node.getAttribute("d") ?? node.getAttribute("href") ?? node.textContent);
  const shown = {
    description: box.querySelector(".svm-figure").ariaLabel,
    readouts: texts(".svm-readout b"),
    notice: texts(".svm-notice")[0],
    marks: all(".svm-panel").map((panel) => [...panel.contents.children].map(drawn)),
    sliders: texts(".svm-value"),
  };
  return { done, shown };
};
