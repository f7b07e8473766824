"""The book's pages and their anchors. Run this file to add new anchors to the list of permanent addresses."""

import re
from pathlib import Path

import nbformat
from dominion_math.page import RECORD
from sphinx_external_toc.parsing import parse_toc_yaml

ROOT = Path(__file__).resolve().parents[1]
PAGES = list(parse_toc_yaml(ROOT / "_toc.yml"))
NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))
ADDRESSES = ROOT / "tests/edition/addresses.txt"


def records(notebook):
    """What the notebook's calls of `dominion_math.page` stored."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output.data[RECORD] for output in outputs if RECORD in output.get("data", {})]


def source(page):
    return next(path for suffix in (".ipynb", ".md") if (path := ROOT / f"{page}{suffix}").exists())


def prose(page):
    """A page's Markdown, typed or computed."""
    if source(page).suffix == ".md":
        return source(page).read_text(encoding="utf-8")
    parts = []
    for cell in nbformat.read(source(page), as_version=4).cells:
        parts += [cell.source] if cell.cell_type == "markdown" else []
        parts += [output.get("data", {}).get("text/markdown", "") for output in cell.get("outputs", [])]
    return "\n".join(parts)


def anchors(page):
    """The anchors that a page names: of sections, theorems, exercises, equations, figures and tables."""
    text = prose(page)
    if source(page).suffix == ".ipynb":
        notebook = nbformat.read(source(page), as_version=4)
        yield from (record.anchor for record in records(notebook) if "anchor" in record)
    yield from re.findall(r"^\(([\w-]+)\)=$", text, re.MULTILINE)
    yield from re.findall(r"^:(?:label|name): *([\w-]+)$", text, re.MULTILINE)
    yield from (f"equation-{name}" for name in re.findall(r"\$\$ *\(([\w-]+)\)$", text, re.MULTILINE))


if __name__ == "__main__":
    addresses = {*ADDRESSES.read_text().split(), *(f"{page}.html" for page in PAGES)}
    addresses |= {f"{page}.html#{anchor}" for page in PAGES for anchor in anchors(page)}
    ADDRESSES.write_text("".join(f"{address}\n" for address in sorted(addresses)))
