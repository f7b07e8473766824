// With no `url` in CITATION.cff, a citation takes the address at which the site is being read.
"use strict";

if (location.protocol.startsWith("http")) {
  const page = location.origin + location.pathname;
  const site = new URL(document.documentElement.dataset.content_root, page).href;
  for (const [selector, address] of [["#cite-this-chapter pre", page], [".highlight-bibtex pre", site]]) {
    const entry = document.querySelector(selector);
    if (entry && !entry.textContent.includes("\n  url = ")) {
      entry.textContent = entry.textContent.replace(/}\s*$/, () => `  url = {${address}},\n}`);
    }
  }
  document.querySelector(".own-address:empty")?.append(page);
}
