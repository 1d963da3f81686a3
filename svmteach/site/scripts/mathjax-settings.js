// MathJax reads this as it starts. All its parts come from the folder that this file is in.

Reflect.set(window, "MathJax", {
  loader: {
    load: ["input/tex", "output/chtml", "a11y/assistive-mml"],
    paths: { fonts: "[mathjax]" },
  },
  options: { processHtmlClass: "math" }, // MyST has it ignore the rest of a page
  startup: {
    ready() {
      const mathJax = Reflect.get(window, "MathJax");
      delete mathJax.config.options.menuOptions; // assistive-mml sets it, but there is no menu
      mathJax.startup.defaultReady();
    },
  },
  output: {
    font: "mathjax-tex",
    displayOverflow: "linebreak",
    linebreaks: { inline: true, lineleading: 0.3 },
  },
});
