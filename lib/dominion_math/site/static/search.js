// Sphinx's search, taught to find numbers and to quote a passage of the page with its maths typeset.
"use strict";

(() => {
  const REACH = 20; // words on each side of a match
  const PASSAGES = "article p:not(td p, th p), article :is(caption, tr, h1, h2, h3, dt, pre, div.math)";

  splitQuery = (query) => query.match(/\d+(?:,\d{3})*(?:\.\d+)?\b|[\p{Letter}\p{Number}_]+/gu) ?? [];
  DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = location.protocol !== "file:"; // files cannot be fetched

  const parseQuery = Search._parseQuery;
  Search._parseQuery = (query) => {
    const parsed = parseQuery(query);
    for (const word of splitQuery(query)) if (/^\d+$/.test(word)) parsed[1].add(word);
    return parsed;
  };

  // The words of a passage. A formula counts as one word, so that it is never cut.
  function words(passage) {
    const text = passage.textContent.replace(/\\\[(.*?)\\\]/gs, "\\($1\\)");
    return text.match(/(?:\\\(.*?\\\)|\S)+/gs) ?? [];
  }

  // A stem can end in an i where its word has a y.
  const pattern = (term) => new RegExp(`(?<![\\w\\\\])${term.replace(/i$/, "[iy]").replace(".", "\\.")}`, "i");

  function bestPassage(page, patterns) {
    const score = (passage) =>
      patterns.filter((term) => term.test(passage.textContent.replaceAll("{,}", ","))).length +
      (passage.matches("p:not(.admonition-title)") ? 0.5 : passage.matches("pre") ? -0.25 : 0);
    return [...page.querySelectorAll(PASSAGES)].reduce((best, next) => (score(next) > score(best) ? next : best));
  }

  Search.makeSearchSummary = (html, terms, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    page.querySelectorAll(".headerlink, .eqno, .cite-chapter, summary").forEach((extra) => extra.remove());
    const patterns = [...terms].map(pattern);
    const passage = bestPassage(page.getElementById(anchor.slice(1))?.closest("section") ?? page, patterns);
    const all = words(passage);
    const start = Math.max(0, all.findIndex((word) => patterns.some((term) => term.test(word))) - REACH);
    const end = start + 2 * REACH;
    const summary = Object.assign(document.createElement("p"), { className: "context" });
    // Later, so that Sphinx's highlighting cannot split a formula.
    MathJax.startup.promise = MathJax.startup.promise.then(async () => {
      summary.append(start ? "… " : "", all.slice(start, end).join(" "), end < all.length ? " …" : "");
      summary.parentElement.querySelector("a").hash ||= passage.closest("section:has(> :is(h1, h2, h3))").id;
      await MathJax.typesetPromise([summary]);
      for (const term of terms) _highlightText(summary, term, "highlighted");
    });
    return summary;
  };
})();
