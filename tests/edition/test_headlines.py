"""The figures on the front page and in the README are typed, so they are held to the chapters' outputs."""

import re

import nbformat
import pytest
from outline import ROOT

FIGURE = r"\d+\.\d+"


def headlines():
    """Each linked figure, with the chapter that it links to."""
    for name, folder in [("README.md", ""), ("book/index.md", "book/")]:
        text = (ROOT / name).read_text(encoding="utf-8")
        for words, target in re.findall(r"\[([^\]]+)\]\(([^)#]+)", text):
            yield from ((figure, folder + target) for figure in re.findall(FIGURE, words))


@pytest.mark.parametrize("figure, chapter", sorted(set(headlines())))
def test_a_headline_figure_is_in_its_chapter(figure, chapter):
    cells = nbformat.read(ROOT / chapter, as_version=4).cells
    shown = [
        output.get("data", {}).get("text/markdown", "")
        for cell in cells
        for output in cell.get("outputs", [])
    ]
    assert figure in re.findall(FIGURE, " ".join(shown))
