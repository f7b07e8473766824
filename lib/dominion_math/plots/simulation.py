"""Pictures of a run of games."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from pandas import DataFrame

from dominion_math.checks import Names
from dominion_math.plots import axes, plain
from dominion_math.simulation.results import Simulation


def _wins(results: Simulation, ax: Axes) -> None:
    rows = [(label, share) for label, share in results._shares() if share or label != "Unfinished"]
    errors = np.abs([np.subtract(share.interval, share) for _, share in rows]).T
    ax.barh([plain(label) for label, _ in rows], [share for _, share in rows], xerr=errors, capsize=3)
    ax.invert_yaxis()
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set_xlabel("Share of games, with 95% intervals")


def _by_turn(results: Simulation, means: DataFrame, label: str, ax: Axes) -> None:
    """Stop where only a few games are left, since those are not typical."""
    last = results.turns.quantile(0.9 * (1 - results.unfinished)) if results.turns else None
    for name, column in means.loc[:last].items():
        ax.plot(column, marker="o", markersize=3.5, label=plain(str(name)))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="Turn", ylabel=label)
    ax.legend()


def _decks(results: Simulation, ax: Axes) -> None:
    if not results.turns:
        raise ValueError("no game finished, so there are no final decks")
    results.decks.rename(columns=plain).plot.barh(ax=ax, xlabel="Mean copies at the end")
    ax.invert_yaxis()


_PICTURES = Names(
    "plot",
    {
        "wins": _wins,
        "turns": lambda results, ax: results.turns.plot(ax),
        "coins": lambda results, ax: _by_turn(results, results.coins_by_turn, "Mean coins to spend", ax),
        "points": lambda results, ax: _by_turn(results, results.points_by_turn, "Mean points", ax),
        "decks": _decks,
    },
)


def draw(results: Simulation, what: str, ax: Axes | None) -> Axes:
    picture = _PICTURES[what]
    ax = axes(ax)
    picture(results, ax)
    return ax
