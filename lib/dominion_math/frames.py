"""The frames of an explorable figure, as plain data for the site's viewer. See `page.explore`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True, kw_only=True)
class Grid:
    """A map of regions: ``regions[j][i]`` indexes `legend` at ``(x[i], y[j])``, or is -1 for a blank.

    `x` and `y` rise in even steps. Pointing at a cell reads out its region and each array in `values`,
    to `decimals` places. `marks` names points ``(x, y)``, and `note` is a line of plain text.

    >>> from dominion_math.page import Grid
    >>> Grid(x=[1, 2], y=[0], x_label="Coppers", y_label="Estates", regions=[[0, 1]],
    ...      legend=["Buy Copper", "Buy Estate"]).data()["regions"]
    [[0, 1]]
    """

    x: Sequence[float]
    y: Sequence[float]
    x_label: str
    y_label: str
    regions: ArrayLike
    legend: Sequence[str]
    values: Mapping[str, ArrayLike] = field(default_factory=dict)
    marks: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    decimals: int = 2
    note: str = ""

    def data(self) -> dict[str, Any]:
        """The frame as the viewer reads it."""
        regions = np.asarray(self.regions, dtype=int)
        shape = (len(self.y), len(self.x))
        if any(np.shape(array) != shape for array in (regions, *self.values.values())):
            raise ValueError(f"A grid's arrays need a row for each y and a column for each x: shape {shape}.")
        if not -1 <= regions.min() <= regions.max() < len(self.legend) <= 8:
            raise ValueError("A region is -1 or an index into the legend, which has at most 8 entries.")
        return vars(self) | {
            "kind": "grid",
            "x": _rounded(self.x, 6),
            "y": _rounded(self.y, 6),
            "regions": regions.tolist(),
            "legend": list(self.legend),
            "values": {label: _rounded(array, self.decimals) for label, array in self.values.items()},
            "marks": {label: _rounded(point, 6) for label, point in self.marks.items()},
        }


@dataclass(frozen=True, kw_only=True)
class Bars:
    """Labelled bars, ranked longest first. `label` names the measure, and `unit` follows each number.

    The bars named in `highlight` take a second colour. The bar named `pinned` stays in view while a long
    list scrolls, as a yardstick for the others.

    >>> from dominion_math.page import Bars
    >>> Bars(values={"Copper": 1, "Gold": 3}, label="Coins").data()["values"]
    [('Gold', 3.0), ('Copper', 1.0)]
    """

    values: Mapping[str, float]
    label: str
    unit: str = ""
    highlight: Sequence[str] = ()
    pinned: str | None = None
    decimals: int = 1
    note: str = ""

    def data(self) -> dict[str, Any]:
        """The frame as the viewer reads it."""
        if not all(0 <= value < np.inf for value in self.values.values()):
            raise ValueError("A bar's length is a finite number, 0 or more.")
        if self.pinned is not None and self.pinned not in self.values:
            raise ValueError(f"There is no bar named {self.pinned!r} to pin.")
        bars = [(name, round(float(value), self.decimals)) for name, value in self.values.items()]
        ranked = sorted(bars, key=lambda bar: -bar[1])
        return vars(self) | {"kind": "bars", "values": ranked, "highlight": list(self.highlight)}


def viewer_data(controls: Sequence[str], frames: Mapping[Any, Grid | Bars], start: Any) -> dict[str, Any]:
    """The controls and their settings, and a frame for each combination, the last control varying fastest."""
    keyed = {_key(key): frame for key, frame in frames.items()}
    if not keyed or any(len(key) != len(controls) for key in keyed):
        raise ValueError(f"Each frame's key needs one setting for each of the controls {controls}.")
    settings = [list(dict.fromkeys(column)) for column in zip(*keyed, strict=True)]
    start = next(iter(keyed)) if start is None else _key(start)
    if missing := [key for key in (start, *product(*settings)) if key not in keyed]:
        raise ValueError(f"There is no frame for {missing[0]}.")
    return {
        "controls": [
            {
                "label": label,
                "settings": list(map(str, options)),
                "slider": all(isinstance(option, Real) for option in options),
                "start": options.index(first),
            }
            for label, options, first in zip(controls, settings, start, strict=True)
        ],
        "frames": [keyed[key].data() for key in product(*settings)],
    }


def _key(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


def _rounded(numbers: ArrayLike, decimals: int) -> list[Any]:
    """Nested lists of rounded numbers, with None for what JSON cannot hold."""
    array = np.asarray(numbers, dtype=float).round(decimals)
    return np.where(np.isfinite(array), array.astype(object), np.array(None)).tolist()
