"""A probability distribution on the whole numbers."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from dominion_math.support import plots

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Chance = float | Fraction


class Distribution(Mapping[int, Chance]):
    """The chance of each outcome: `d[x]` is P(exactly x). Fractions stay exact.

    `missing` is the probability that has no outcome here: a truncated tail, or unfinished games.
    The mean and spread are those of the outcomes that are here.

    >>> from fractions import Fraction
    >>> d = dm.Distribution({2: Fraction(1, 4), 4: Fraction(3, 4)}, "coins")
    >>> d.mean, d[4], d[3], d.at_least(3), d.quantile(0.5)
    (Fraction(7, 2), Fraction(3, 4), 0, Fraction(3, 4), 4)
    """

    def __init__(self, chances: Mapping[int, Chance], unit: str = "", missing: Chance = 0) -> None:
        self._chances = {
            int(x): p if isinstance(p, Fraction) else float(p) for x, p in sorted(chances.items()) if p
        }
        self.unit = unit
        self.missing = missing

    def __getitem__(self, x: int) -> Chance:
        return self._chances.get(x, 0)

    def __contains__(self, x: object) -> bool:
        return x in self._chances

    def __iter__(self) -> Iterator[int]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        missing = f", missing {float(self.missing):.2g}" if self.missing > 1e-6 else ""
        unit = f" of {self.unit}" if self.unit else ""
        return f"<Distribution{unit}: mean {float(self.mean):.4f}, sd {self.sd:.4f}{missing}>"

    def _average(self, values: Mapping[int, Chance]) -> Chance:
        return sum(values[x] * p for x, p in self.items()) / sum(self.values()) if self else math.nan

    @property
    def mean(self) -> Chance:
        """The expected value."""
        return self._average({x: x for x in self})

    @property
    def sd(self) -> float:
        """The standard deviation."""
        mean = self.mean
        return math.sqrt(self._average({x: (x - mean) ** 2 for x in self}))

    def at_most(self, x: float) -> Chance:
        """P(x or fewer)."""
        return sum(p for y, p in self.items() if y <= x)

    def at_least(self, x: float) -> Chance:
        """P(x or more), which includes the missing tail."""
        return sum(p for y, p in self.items() if y >= x) + self.missing

    def quantile(self, q: float) -> int:
        """The least x with P(x or fewer) ≥ q."""
        if not 0 <= q <= 1:
            raise ValueError(f"a quantile is between 0 and 1, not {q!r}")
        total: Chance = 0
        for x, p in self.items():
            total += p
            if total >= q - 1e-12:
                return x
        raise ValueError(f"the {q} quantile lies in the missing tail")

    def plot(self, ax: Axes | None = None, label: str | None = None) -> Axes:
        """Draw the chances, on new axes or on top of others."""
        ax = plots.axes(ax)
        peak = max(self.values(), default=0)
        visible = [x for x, p in self.items() if p >= peak / 1000]  # thinner tails cannot be seen
        xs = range(min(visible, default=0), max(visible, default=-1) + 1)
        label = label and plots.listed(str(label))
        ax.plot(xs, [float(self[x]) for x in xs], marker="o", markersize=3.5, label=label)
        ax.set(xlabel=self.unit.capitalize(), ylabel="Chance")
        plots.whole_ticks(ax.xaxis)
        plots.percent_ticks(ax.yaxis)
        if label:
            ax.legend()
        return ax
