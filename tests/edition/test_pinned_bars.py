"""A pinned bar, drawn in Chromium by the site's own script and styles."""

import json
import shutil

import pytest
from dominion_math.frames import Bars, viewer_data
from outline import ROOT
from playwright.sync_api import expect

STATIC = ROOT / "lib/dominion_math/site/static"
LENGTHS = {f"Bar {rank}": 200 - rank for rank in range(1, 200)}
FRAMES = {
    "Pinned": Bars(values=LENGTHS, label="Coins", pinned="Bar 93"),
    "Free": Bars(values=LENGTHS, label="Coins"),
}
# The name in the row that a reader sees at a height, from 0 at the top of the list to 1 at its foot.
SEEN = """(list, height) => {
    const box = list.getBoundingClientRect();
    const seen = document.elementFromPoint(box.left + 5, box.top + 3 + height * (box.height - 6));
    return seen.closest("li").firstChild.textContent;
}"""


@pytest.fixture(params=[1280, 360], ids=["laptop", "phone"])
def figure(request, tmp_path, visit):
    shutil.copytree(STATIC, tmp_path, dirs_exist_ok=True)
    styles = "".join(f'<link rel="stylesheet" href="{sheet.name}">' for sheet in STATIC.glob("*.css"))
    viewer = json.dumps(viewer_data(["Kind"], FRAMES, None) | {"colours": ["blue", "orange"]})
    (tmp_path / "bars.html").write_text(f"""<!doctype html>{styles}
        <article class="bd-article"><figure id="fig-bars"><img alt="Bars"></figure></article>
        <script type="application/json" data-explore="fig-bars">{viewer}</script>
        <script src="explore.js"></script>""")
    tab = visit(tmp_path, "bars.html", served=False)
    tab.set_viewport_size({"width": request.param, "height": 740})
    return tab.locator("#fig-bars")


def test_a_pinned_bar_keeps_its_rank_and_stays_in_view(figure):
    bars = figure.get_by_role("list")
    expect(bars.locator("li > :first-child")).to_have_text(list(LENGTHS))
    assert [bars.evaluate(SEEN, height) for height in (0, 1)] == ["Bar 1", "Bar 93"]
    bars.evaluate("(list) => (list.scrollTop = list.scrollHeight)")
    assert [bars.evaluate(SEEN, height) for height in (0, 1)] == ["Bar 93", "Bar 199"]


def test_the_same_bar_is_out_of_view_unless_pinned(figure):
    figure.get_by_label("Kind").select_option(label="Free")
    expect(figure.locator("li").nth(0)).to_be_in_viewport()
    expect(figure.locator("li").nth(92)).not_to_be_in_viewport()
