"""A short summary of the numbers in a figure, for nbval, which does not compare images."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Polygon, Rectangle
from numpy.typing import ArrayLike


def checksum(numbers: ArrayLike) -> str:
    """How many finite numbers there are, and their magnitudes' sum, weighted by position, to four digits.

    >>> checksum([1, 2, float("nan")]), checksum([2, 1])
    ('2: 4', '2: 3.5')
    """
    values: np.ndarray = np.ma.masked_invalid(np.ma.asarray(numbers, dtype=float)).compressed()
    total = np.abs(values) @ np.linspace(1, 2, len(values), endpoint=False)
    steady = float(f"{total:.9g}")  # so that a platform's last bit cannot tip a tie such as 1.0625
    return f"{len(values)}: {steady:.4g}"


def plotted(figure: Figure) -> list[str]:
    """Checksums of the x coordinates, y coordinates and colour values drawn on each of a figure's axes."""
    sums = []
    for ax in figure.axes:
        points = np.ma.concatenate([np.empty((0, 2)), *_points(ax)])
        shades = [artist.get_array() for artist in (*ax.images, *ax.collections)]
        values = np.ma.concatenate([[], *(np.ma.ravel(shade) for shade in shades if shade is not None)])
        sums.append("; ".join(checksum(numbers) for numbers in (*points.T, values)))
    return sums


def _points(ax: Axes) -> Iterator[ArrayLike]:
    """The coordinates of lines, bars, areas and markers. Not text or arrows, which move with the fonts."""
    for line in ax.lines:
        yield line.get_xydata()
    for patch in ax.patches:
        if isinstance(patch, Rectangle | Polygon | PathPatch):
            yield patch.get_patch_transform().transform(patch.get_path().vertices)
    for collection in ax.collections:
        yield collection.get_offsets()
        if collection.get_array() is None:
            yield from (path.vertices for path in collection.get_paths())
