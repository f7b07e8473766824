// Following a link shows its target: a drawer of contents closes, and a fold around the target opens.
"use strict";

(() => {
  for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
    drawer.addEventListener("click", ({ target }) => target.closest("a[href]") && drawer.close());
  }

  function reveal() {
    const target = document.querySelector(":target");
    const folds = [...document.querySelectorAll(".toggle-hidden")].filter((fold) => fold.contains(target));
    for (const fold of folds) fold.querySelector(".toggle-button").click();
    if (folds.length) target.scrollIntoView();
  }
  addEventListener("load", reveal);
  addEventListener("hashchange", reveal);
})();
