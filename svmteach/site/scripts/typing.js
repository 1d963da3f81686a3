// The keys of a cell's editor.

/** @param {string} text */
function insert(text) {
  // Unlike setRangeText, this can be undone.
  document.execCommand("insertText", false, text);
}

/** @type {(editor: HTMLTextAreaElement, run: () => void) => void} */
export function handleKeys(editor, run) {
  let isLeaving = true; // Tab passes through a cell in which nothing has been typed
  editor.addEventListener("focus", () => (isLeaving = true));
  editor.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
    const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1) ?? "";
    const wasLeaving = isLeaving;
    isLeaving = key === "Escape";
    if (isComposing) return;
    if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) run();
    else if (key === "Enter") insert(`\n${line.match(/^ */)}${/:\s*$/.test(line) ? "    " : ""}`);
    else if (key === "Tab" && !shiftKey && !wasLeaving) insert("    ");
    else return;
    event.preventDefault();
  });
  // An iPad types curly quotes, which Python does not read.
  editor.addEventListener("beforeinput", (event) => {
    if (!/^[“”„‘’]$/.test(event.data ?? "")) return;
    event.preventDefault();
    insert(/[‘’]/.test(event.data ?? "") ? "'" : '"');
  });
}
