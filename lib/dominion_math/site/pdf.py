"""What the PDF needs beyond the site: fonts, parts, chapter numbers that match, and tables that fit."""

from pathlib import Path
from typing import Any

import matplotlib
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import texescape
from sphinx_proof.nodes import proof_node

BIBLIOGRAPHY = "book/bibliography"
END_OF_PROOF = r"\hspace*{\fill}$\square$"
LINE = 90  # about how many characters of a table fit across the page
CELL = 3  # a cell's padding, in characters
CODE_FONTS = sorted(Path(matplotlib.get_data_path(), "fonts", "ttf").glob("DejaVuSansMono*.ttf"))


def configure(app: Sphinx, config: Config) -> None:
    """Ship the code font, which _config.yml names, with the LaTeX source."""
    config.latex_additional_files = list(map(str, CODE_FONTS))


def name_document(app: Sphinx, *_: object) -> None:
    """Jupyter Book puts in a title of its own after the configuration is read, so ours goes in later."""
    title, author = texescape.escape(app.config.project), texescape.escape(app.config.author)
    app.config.latex_documents = [(app.config.root_doc, "dominion-math.tex", title, author, "manual")]


class Layout(SphinxPostTransform):
    """Changes to the whole book's tree, just before it is written as LaTeX."""

    default_priority = 900
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        pages = {page["docname"]: page for page in self.document.findall(addnodes.start_of_file)}
        for part in self.config.external_site_map.root.subtrees:
            pages[part.files()[0]].insert(0, latex(rf"\part{{{part.caption}}}"))
        if BIBLIOGRAPHY in pages:  # LaTeX makes its own at the end, so this page is only a place to link to
            section = pages[BIBLIOGRAPHY].next_node(nodes.section)
            section.parent.remove(section)
            pages[BIBLIOGRAPHY].insert(0, latex(rf"\clearpage\phantomsection\label{{{BIBLIOGRAPHY}::doc}}"))
        unnumber(self.document.next_node(nodes.section))
        for table in self.document.findall(nodes.table):
            fit(table)
        for proof in list(self.document.findall(proof_node)):  # otherwise a box with an empty title bar
            body = proof.next_node(nodes.admonition)
            (body[-1] if isinstance(body[-1], nodes.paragraph) else body).append(latex(END_OF_PROOF))
            proof.replace_self(body.children)
        for cell in list(self.document.findall(nodes.container)):
            if "cell_input" in cell["classes"] and "tag_hide-input" in cell.parent.get("classes", []):
                cell.parent.remove(cell)


def latex(source: str) -> nodes.raw:
    return nodes.raw("", f"\n{source}\n", format="latex")


def unnumber(front: nodes.section) -> None:
    """The front page's sections would be numbered chapters, and push the real ones off the site's numbers."""
    front.insert(1, latex(r"\chapter*{Introduction}\markboth{Introduction}{}"))
    for section in [child for child in front.children if isinstance(child, nodes.section)]:
        title, *body = section.children
        heading = nodes.rubric("", "", *title.children)
        front.replace(section, [nodes.target(ids=section["ids"]), heading, *body])


def fit(table: nodes.table) -> None:
    """Wrap a table too wide for the page: each column gets its longest word, and a share of the rest."""
    rows = [[cell.astext() for cell in row.children] for row in table.findall(nodes.row)]
    columns = list(zip(*rows, strict=False))
    whole = [CELL + max(map(len, column)) for column in columns]
    if sum(whole) <= LINE:
        return
    least = [CELL + max(map(len, " ".join(column).split()), default=0) for column in columns]
    wanted = [1 + high - low for low, high in zip(least, whole, strict=True)]
    spare = max(LINE - sum(least), 0)
    for spec, low, share in zip(table.findall(nodes.colspec), least, wanted, strict=False):
        spec["colwidth"] = round(low + spare * share / sum(wanted))
    table["classes"] = [name for name in table["classes"] if name != "colwidths-auto"] + ["colwidths-given"]
    if len(rows) > 10:
        table["classes"].append("longtable")
