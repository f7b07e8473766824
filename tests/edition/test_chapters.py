"""What every chapter owes its reader: claims that show their work, short cells, and a cell of their own."""

import re

import nbformat
import pytest
from dominion_math.page import RECORD, winners
from nbclient import NotebookClient
from nbformat.v4 import new_notebook
from outline import NOTEBOOKS, records

CHAPTERS = [path for path in NOTEBOOKS if path.stem not in ("rules", "cards")]
FIGURE = r"\d+(?:,\d{3})*(?:\.\d+)?"
LONGEST_CELL = 40

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def shown(cell):
    """What a reader sees of a cell without unfolding its code. A table or figure starts with its anchor."""
    if not {"hide-input", "remove-input"} & set(cell.metadata.get("tags", [])):
        yield re.sub(r"(?m)^#", " #", cell.source) if cell.cell_type == "code" else cell.source
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "anchor" in data.get(RECORD, {}):
            yield f"({data[RECORD].anchor})="
        if "image/png" not in data:
            yield output.get("text") or data.get("text/markdown") or data.get("text/plain", "")


def passage(notebook, anchor):
    """What a link leads to: the text from the anchor to the next section or exercise."""
    text = "\n".join(part for cell in notebook.cells for part in shown(cell))
    start = re.search(rf"(?m)^\({anchor}\)=\n(#+ )?|^:label: {anchor}$|\$\$ \({anchor}\)$", text)
    assert start, f"{anchor} is not in the chapter"
    return re.split(r"(?m)^## |^### Exercise ", text[start.end() :])[0]


def shows(text, figure):
    """Whether the text has this figure, perhaps to more places."""
    places, value = len(figure.partition(".")[2]), float(figure.replace(",", ""))
    found = (float(other.replace(",", "")) for other in re.findall(FIGURE, text))
    return any(abs(other - value) <= 0.5 * 10**-places for other in found)


@each_chapter
def test_each_claim_links_to_a_passage_that_shows_its_figures(path):
    notebook, unseen = read(path), []
    for claim in (record for record in records(notebook) if record.kind == "claim"):
        assert not claim.at.endswith("-exercises"), "link to the one exercise"
        assert claim.source != "koelker-forum", "name the thread"
        text = passage(notebook, claim.at)
        figures = [f for f in re.findall(FIGURE, f"{claim.posted} {claim.ours}") if len(f) > 1]
        unseen += [(claim.statement, claim.at, figure) for figure in figures if not shows(text, figure)]
    assert unseen == []


@each_chapter
def test_cells_are_short_and_use_the_shared_helpers(path):
    sources = [cell.source for cell in read(path).cells if cell.cell_type == "code"]
    assert [source[:80] for source in sources if len(source.splitlines()) > LONGEST_CELL] == []
    assert [source[:80] for source in sources if re.search(r"def percent|[\"']strategies/", source)] == []


@each_chapter
def test_try_your_own_runs_first_in_an_empty_folder_and_draws(path, tmp_path):
    cells = read(path).cells
    (place,) = [i for i, cell in enumerate(cells) if "\n## Try your own" in cell.source]
    assert len(cells[place].source.partition("## Try your own")[2].split()) > 30, "say what may be typed"
    own = cells[place + 1]
    NotebookClient(new_notebook(cells=[own]), kernel_name="python3").execute(cwd=tmp_path)
    assert any("image/png" in output.get("data", {}) for output in own.outputs)


@pytest.mark.parametrize(
    ("board", "cards"),
    [
        ("artisan", "Artisan, Council Room, Festival, Merchant, Militia, Village"),
        ("bandit", "Bandit, Festival, Laboratory, Moneylender, Smithy, Village, Workshop"),
    ],
)
def test_the_winners_that_the_released_kingdoms_chapter_looks_up_remain(board, cards):
    saved = winners("kingdoms")
    for card in cards.split(", "):
        assert card in map(str, saved[f"{board}-search"].cards)
        assert card not in map(str, saved[f"{board}-no-{card}".lower().replace(" ", "-")].cards)
