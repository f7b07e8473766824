"""The parts of pages that a program writes: the claims, the reference, the bibliography and the contents.

Each lies between the comments ``<!-- NAME: ... -->`` and ``<!-- end -->``. A plain version is stored in the
page for JupyterLab, and `python -m dominion_math.site` refreshes it. The site writes its own.
"""

import inspect
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

import nbformat
from nbformat import NotebookNode
from pybtex.database import BibliographyData, Entry, parse_file
from pybtex.richtext import Text
from pybtex.style.formatting.plain import Style
from sphinx.application import Sphinx
from sphinx_external_toc.parsing import parse_toc_yaml

import dominion_math
from dominion_math import page

# A copy of version 1.0 of the book has {{ claims }} and {{ api }} instead.
PART = re.compile(r"(?ms)^(<!-- (\w+): [^\n]*-->\n).*?^<!-- end -->$|^\{\{ (claims|api) \}\}$")


def fill(app: Sphinx, docname: str, source: list[str]) -> None:
    if PART.search(source[0]):
        app.env.note_reread()
        source[0] = PART.sub(lambda part: _write(part[2] or part[3], app.srcdir, site=True), source[0])


def refreshed(path: Path) -> str:
    """A page's text with its stored parts up to date."""

    def stored(part: re.Match[str]) -> str:
        return f"{part[1]}\n{_write(part[2], path.parents[1], site=False)}\n\n<!-- end -->"

    return PART.sub(stored, path.read_text(encoding="utf-8"))


def _write(name: str, root: Path, site: bool) -> str:
    writers: dict[str, Callable[[Path, bool], Iterator[str]]] = {
        "claims": _claims,
        "api": _api,
        "bibliography": _bibliography,
        "contents": _contents,
    }
    return "\n".join(writers[name](root, site)).strip()


def _claims(root: Path, site: bool) -> Iterator[str]:
    """A count of the verdicts, then a table for each source, from the chapters' stored outputs."""
    by_source = defaultdict(list)
    for chapter, claim in _recorded_claims(root):
        verdict = f"[{claim.verdict}]({chapter}#{claim.at})"
        by_source[claim.source].append((claim.verdict, [claim.statement, claim.posted, claim.ours, verdict]))
    counts = Counter(verdict for rows in by_source.values() for verdict, _ in rows)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in page.VERDICTS if counts[verdict])
    yield f"The chapters examine {counts.total()} claims and questions: {tally}."
    entries = _sources(root).entries
    if unknown := sorted(by_source.keys() - entries.keys()):
        raise ValueError(f"A claim's source is not in the bibliography: {', '.join(unknown)}")
    forums = {entries[key].fields.get("crossref") for key in by_source}
    for key, entry in entries.items():
        if key not in by_source and key not in forums:
            continue
        level = "###" if "crossref" in entry.fields else "##"
        yield f"\n(claims-{key})=\n{level} {Text.from_latex(entry.fields['title'])}\n"
        if key not in by_source:
            yield f"(tab-claims-{key})=\nEach thread has its own table, the latest first."
            continue
        heads = ["| Claim | Posted | Ours | Verdict |", "|:--|:--|:--|:--|"]
        rows = "\n".join([*heads, *(page.markdown_row(row) for _, row in by_source[key])])
        options = f":name: tab-claims-{key}\n:class: claims"
        rich = f"~~~{{table}} {_dateline(entry)} {{cite:p}}`{key}`.\n{options}\n\n{rows}\n~~~"
        yield rich if site else f"*{_dateline(entry)}.*\n\n{rows}"


def _dateline(entry: Entry) -> str:
    return " ".join(filter(None, map(entry.fields.get, ("howpublished", "year")))) or "Claims"


def _recorded_claims(root: Path) -> Iterator[tuple[str, NotebookNode]]:
    for chapter in parse_toc_yaml(root / "_toc.yml"):
        if (path := root / f"{chapter}.ipynb").exists():
            for cell in nbformat.read(path, as_version=4).cells:
                records = (output.get("data", {}).get(page.RECORD) for output in cell.get("outputs", []))
                yield from ((path.name, record) for record in records if record and record.kind == "claim")


def _api(root: Path, site: bool) -> Iterator[str]:
    if not site:
        yield "Each line is the start of a name's help. For the rest, run `help(dm.simulate)`, say.\n"
    for module in (dominion_math, page):
        yield from _reference(module, site)


def _reference(module: ModuleType, site: bool) -> Iterator[str]:
    """A section on what a module exports, then one for each module among its exports."""
    exports = {name: getattr(module, name) for name in module.__all__}
    members = [name for name, value in exports.items() if not isinstance(value, ModuleType)]
    anchor = module.__name__.replace("dominion_math", "api-dm").replace(".", "-")
    yield f"({anchor})=\n## `{module.__name__}`\n"
    if site:
        yield f"```{{eval-rst}}\n.. automodule:: {module.__name__}\n   :members: {', '.join(members)}\n```\n"
    else:
        yield f"{_summary(module)}\n"
        yield from (f"- `{name}`: {_summary(exports[name])}" for name in members if callable(exports[name]))
        constants = ", ".join(f"`{name}`" for name in members if not callable(exports[name]))
        yield f"- Constants: {constants}\n" if constants else ""
    for name, value in exports.items():
        if name not in members:
            yield from _reference(value, site)


def _summary(thing: object) -> str:
    return " ".join((inspect.getdoc(thing) or "").partition("\n\n")[0].split())


def _sources(root: Path) -> BibliographyData:
    return parse_file(root / "book/references.bib")


def _bibliography(root: Path, site: bool) -> Iterator[str]:
    if site:
        yield "```{bibliography}\n```"
    else:
        yield from (f"- {e.text.render_as('markdown')}" for e in Style().format_bibliography(_sources(root)))


def _contents(root: Path, site: bool) -> Iterator[str]:
    """The chapters in order, with the site's numbers."""
    number = 0
    for part in parse_toc_yaml(root / "_toc.yml").root.subtrees:
        yield f"\n**{part.caption}**\n"
        for name in part.files():
            (path,) = (path for suffix in (".ipynb", ".md") if (path := root / f"{name}{suffix}").exists())
            text = path.read_text(encoding="utf-8")
            opening = nbformat.reads(text, as_version=4).cells[0].source if path.suffix == ".ipynb" else text
            number += 1
            yield f"{number}. [{re.findall(r'(?m)^# (.*)', opening)[0]}]({path.name})"
