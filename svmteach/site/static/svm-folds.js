// One switch for all of a page's hints and solutions, since only open ones are printed.

(() => {
  const folds = document.querySelectorAll("article details");
  if (!folds.length) return;
  const label = Object.assign(document.createElement("label"), { className: "svm-unfold" });
  const input = Object.assign(document.createElement("input"), { type: "checkbox" });
  label.append(input, " Unfold all hints and solutions, to read or to print");
  input.addEventListener("change", () => folds.forEach((fold) => (fold.open = input.checked)));
  document.querySelector("article").append(label);
})();
