// Maths, tables and code that are wider than the column say so, and can be scrolled by keyboard.
"use strict";

addEventListener("load", async () => {
  const BOXES = "div.math > mjx-container, span.math, .pst-scrollable-table-container, pre";
  const SLACK = 2; // pixels that may be hidden: rounding, and the overhang of an italic letter

  function mark(box) {
    // The label can itself end an overflow, so measure with it on. Otherwise it would flicker for ever.
    if (box.scrollWidth - box.clientWidth > SLACK) box.classList.add("scrolls");
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("scrolls", hidden > SLACK);
    box.classList.toggle("more-left", box.scrollLeft > SLACK);
    box.classList.toggle("more-right", hidden - box.scrollLeft > SLACK);
    if (hidden > SLACK) box.tabIndex = 0;
  }

  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  // A mark can change a box's height, which an observer may not do in its own frame.
  const resized = new ResizeObserver((boxes) => setTimeout(() => boxes.forEach(({ target }) => mark(target))));
  for (const box of document.querySelectorAll(`article :is(${BOXES})`)) {
    resized.observe(box);
    box.addEventListener("scroll", () => mark(box));
  }
});
