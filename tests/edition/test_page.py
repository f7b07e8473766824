"""The page helpers' tables, checksums and refusals."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from dominion_math import page
from dominion_math.frames import Bars, Grid, viewer_data
from dominion_math.support.plots.checksum import checksum, plotted

BARS = Bars(values={"Gold": 3}, label="Coins")
AXES = {"x": [1, 2], "y": [0], "x_label": "x", "y_label": "y", "legend": ["only"]}


def test_table_keeps_each_column_as_it_is(monkeypatch):
    shown = []
    monkeypatch.setattr(page, "display", lambda data, raw: shown.append(data["text/markdown"]))
    columns = {"Games": [10, 20], "Mean": [1.5, 2.25], "Note": ["a|b", None]}
    page.table(pd.DataFrame(columns, index=pd.Index([7, 8], name="Cap")), "t", "Caps.")
    assert shown[0].splitlines()[2:] == [
        "| Cap | Games | Mean | Note |",
        "| --: | --: | --: | :-- |",
        r"| 7 | 10 | 1.50 | a\|b |",
        "| 8 | 20 | 2.25 |  |",
    ]


@pytest.mark.parametrize("kind", ["plot", "bar", "barh", "scatter", "fill_between", "stairs", "imshow"])
def test_checksum_sees_a_changed_number_but_not_rounding_noise(kind):
    def summary(heights):
        ax = plt.Figure().subplots()
        getattr(ax, kind)(*{"stairs": [heights], "imshow": [[heights]]}.get(kind, [[0, 1, 2], heights]))
        return plotted(ax.figure)

    heights = np.array([0.2, 0.3, 0.5])
    assert summary(heights) == summary(heights + 1e-13)
    assert summary(heights) != summary(np.array([0.2, 0.31, 0.5]))


def test_checksum_is_steady_at_a_rounding_tie():
    assert checksum([1.0625 - 1e-15]) == checksum([1.0625 + 1e-15])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: page.figure("Bad Name", "Caption.", alt="Alt."), "lower-case"),
        (lambda: page.figure("name", "Caption.", alt=" "), "alt text"),
        (lambda: page.figure("name", "Caption.", alt="Alt."), "no plot"),
        (lambda: page.claim("key", "Claim", posted="1", ours="1", verdict="true", at="x"), "verdict"),
        (lambda: viewer_data(["A", "B"], {1: BARS}, None), "one setting for each"),
        (lambda: viewer_data(["A", "B"], {(1, 1): BARS, (2, 2): BARS}, None), r"no frame for \(1, 2\)"),
        (lambda: viewer_data(["A"], {1: BARS}, 2), "no frame"),
        (lambda: Grid(**AXES, regions=[[0], [0]]).data(), "a row for each y"),
        (lambda: Grid(**AXES, regions=[[0, 1]]).data(), "legend"),
        (lambda: Bars(values={"Curse": -1}, label="Points").data(), "0 or more"),
        (lambda: Bars(values={"Gold": 3}, label="Coins", pinned="Silver").data(), "no bar named 'Silver'"),
    ],
)
def test_refusals(call, message):
    plt.close("all")
    with pytest.raises(ValueError, match=message):
        call()
