"""What the theme lacks: permalinks on theorems, room for prose in tables, and numbers in the search."""

import re
from typing import Any

from docutils import nodes
from sphinx.search.en import SearchEnglish
from sphinx.transforms.post_transforms import SphinxPostTransform

WORDY = 40  # characters: a table cell this long is prose


class Search(SearchEnglish):
    """Indexes 16.8005 and 400,000 whole. static/search.js splits a query in the same way."""

    def split(self, input: str) -> list[str]:
        return re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?\b|\w+", input.replace("{,}", ","))


class Aids(SphinxPostTransform):
    """Changes to a page's tree, just before it is written as HTML."""

    default_priority = 900
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for title in self.document.findall(nodes.title):
            box = title.parent
            if isinstance(box, nodes.Admonition) and (label := box.get("label")):
                link = f'<a class="headerlink" href="#{label}" title="Link to this">#</a>'
                title.append(nodes.raw("", link, format="html"))
        for cell in self.document.findall(nodes.entry):
            if len(cell.astext()) >= WORDY:
                cell["classes"].append("wordy")
