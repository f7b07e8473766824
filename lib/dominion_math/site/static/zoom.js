// A figure fills the screen on a tap, a click or Enter. Another tap, or Escape, puts it back.
"use strict";

addEventListener("DOMContentLoaded", () => {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function enlarge(picture) {
    const dialog = make("dialog", { className: "zoomed", ariaLabel: "Enlarged figure" });
    dialog.append(make("button", { textContent: "Close" }), picture.cloneNode());
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.appendChild(dialog).showModal();
  }

  for (const picture of document.querySelectorAll("article figure > img")) {
    const button = make("button", { className: "zoom", title: "Enlarge" });
    button.addEventListener("click", () => enlarge(picture));
    picture.replaceWith(button);
    button.append(picture);
  }
});
