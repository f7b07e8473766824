"""The picture of a distribution."""

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dominion_math.distribution import Distribution
from dominion_math.plots import axes, listed


def draw(distribution: Distribution, ax: Axes | None, label: str | None) -> Axes:
    """Dots joined by a line, leaving off tails too thin to see."""
    ax = axes(ax)
    peak = max(distribution.values(), default=0)
    visible = [x for x, p in distribution.items() if p >= peak / 1000]
    xs = range(min(visible, default=0), max(visible, default=-1) + 1)
    ax.plot(
        xs,
        [float(distribution[x]) for x in xs],
        marker="o",
        markersize=3.5,
        label=label and listed(str(label)),
    )
    ax.set(xlabel=distribution.unit.capitalize(), ylabel="Chance")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    if label:
        ax.legend()
    return ax
