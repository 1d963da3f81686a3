// Tells a browser that is too old for the book. It stands alone, since there the other scripts may not parse.

document.addEventListener("DOMContentLoaded", () => {
  const hasStyles =
    CSS.supports("selector(:has(a))") && CSS.supports("color", "color-mix(in srgb, red, blue)");
  if (hasStyles && "DecompressionStream" in window && "WebAssembly" in window) return;
  const line = document.createElement("p");
  line.className = "svm-no-python";
  line.textContent =
    "You can read the book in this browser, but its figures and exercises need a newer one, " +
    "with WebAssembly: at least Safari 16.4 (iOS 16.4), Chrome or Edge 112, or Firefox 121.";
  document.getElementsByTagName("article")[0].prepend(line);
});
