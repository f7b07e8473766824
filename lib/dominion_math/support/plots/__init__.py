"""The one plot style, and what drawings share. matplotlib is imported only when something is drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

__all__ = ["COLOURS", "axes"]

#: Okabe and Ito's colour-blind-safe palette: blue, orange, green, vermilion, purple, sky, yellow, black.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#F0E442", "#000000"]


def use_style() -> None:
    """Make the book's style matplotlib's default. The white ground keeps a figure legible on a dark page."""
    from matplotlib import rcsetup, style

    style.use(
        {
            "axes.axisbelow": True,
            "axes.grid": True,
            "axes.prop_cycle": rcsetup.cycler(color=COLOURS),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlesize": 11,
            "figure.constrained_layout.use": True,
            "figure.facecolor": "white",
            "figure.figsize": (7, 3.8),
            "font.size": 10,
            "grid.color": "#E6E6E6",
            "image.cmap": "cividis",
            "legend.frameon": False,
            "lines.linewidth": 1.8,
            "lines.markersize": 5,
        }
    )


def listed(label: str) -> str:
    """A label that a legend will show. Matplotlib leaves out any that begins with an underscore."""
    return f"\N{ZERO WIDTH SPACE}{label}" if label.startswith("_") else label


def plain(text: str) -> str:
    """A reader's text as a label, kept out of matplotlib's mathematics."""
    return listed(text.replace("$", r"\$"))


def axes(ax: Axes | None = None) -> Axes:
    """The given axes, or new ones in the book's style.

    >>> import matplotlib.pyplot as plt
    >>> ax = axes()
    >>> axes(ax) is ax
    True
    >>> plt.close()
    """
    if ax is None:
        import matplotlib.pyplot as plt

        use_style()
        ax = plt.subplots()[1]
    return ax


def whole_ticks(axis: Axis, min_n_ticks: int = 2) -> None:
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=min_n_ticks))


def percent_ticks(axis: Axis) -> None:
    from matplotlib.ticker import PercentFormatter

    axis.set_major_formatter(PercentFormatter(1))
