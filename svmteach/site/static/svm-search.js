// The search page. It runs before MathJax does, which then sets the formulas in what was found.

(() => {
  const FORMULA = /(\\\(.*?\\\))/;
  const MOST = 40;
  const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  document.querySelectorAll("input[name=q]").forEach((box) => (box.value = query));

  // A word finds the words that begin with it, in British or American spelling, and its singular.
  const stems = (query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) =>
    word.replace(/(?<=.{3}[^s])s$/, "").replace(/(?<=..i)[sz](?=[aei])/g, "[sz]"),
  );
  const words = (pattern) => new RegExp(`(?<![\\p{L}\\p{N}])(${pattern})`, "giu");
  const count = (text, pattern) => text.replace(/\\[a-z]+/g, " ").match(words(pattern))?.length ?? 0;
  const hasAll = (text, end = "") => stems.every((stem) => count(text, stem + end));
  const any = stems.join("|");

  // First headings with the very words, the shortest first; then other headings; then the text.
  function rank({ heading, passages }) {
    if (hasAll(heading, "s?(?!\\p{L})")) return 3 + 1 / heading.length;
    const often = count(passages.join(" "), any);
    return (hasAll(heading) ? 2 : 1) + often / (often + 1);
  }

  function quotation(passages) {
    const sentences = passages.flatMap((text) => text.split(/(?<=[.?!]) (?=\p{Lu})(?![^(]*\\\))/u));
    const best = sentences.find((text) => hasAll(text)) ?? sentences.find((s) => count(s, any));
    return best ?? sentences[0] ?? "";
  }

  function element(tag, ...parts) {
    const node = document.createElement(tag);
    node.append(...parts);
    return node;
  }
  const markWords = (text) =>
    text.split(words(any)).map((piece, i) => (i % 2 ? element("mark", piece) : piece));
  const marked = (text) => text.split(FORMULA).flatMap((part, i) => (i % 2 ? part : markWords(part)));

  const found = SVM_SECTIONS.filter(
    ({ heading, passages }) => stems.length && hasAll([heading, ...passages].join(" ")),
  ).sort((one, other) => rank(other) - rank(one));
  for (const { page, heading, link, passages } of found.slice(0, MOST)) {
    const title = Object.assign(element("a", heading), { href: link });
    const place = element("small", page === heading ? "" : page);
    const entry = element("li", title, " ", place, element("p", ...marked(quotation(passages))));
    document.querySelector(".svm-found").append(entry);
  }

  const status = document.querySelector("article [role=status]");
  status.className = "mathjax_ignore";
  status.textContent = !stems.length
    ? "Type a word in the search box."
    : `Sections with “${query}”: ${found.length}.` +
      (found.length > MOST ? ` These are the first ${MOST}.` : "");
})();
