"""The picture of a lap: its moves around a ring, with what each one changes."""

from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from pandas import DataFrame

from dominion_math.support.plots import COLOURS, axes


def draw(moves: DataFrame, gain: dict[str, int], ax: Axes | None) -> Axes:
    """Numbered moves running clockwise from the top, and the net gain in the middle."""
    ax = axes(ax)
    angles = np.pi / 2 - 2 * np.pi * (np.arange(len(moves)) + 0.5) / len(moves)
    points = np.c_[np.cos(angles), np.sin(angles)]
    ax.plot(*points.T, "o", color=COLOURS[0], markersize=17)
    for (step, row), (x, y), following in zip(
        moves.iterrows(), points, np.roll(points, -1, axis=0), strict=True
    ):
        arrow = {"arrowstyle": "-|>", "color": "#555555", "shrinkA": 11, "shrinkB": 11}
        ax.annotate("", following, (x, y), arrowprops=arrow | {"connectionstyle": "arc3,rad=-0.15"})
        ax.text(x, y, str(step), color="white", ha="center", va="center", weight="bold", size=9)
        changes = ", ".join(
            f"{name} {n:+}" for name, n in row.drop(["Move", "Hand"], errors="ignore").items() if n
        )
        label = fill(row["Move"], 36) + f"\n({changes})" * bool(changes)
        if abs(x) < 1e-9:  # the foot of the ring
            ax.text(0, -1.2, label, ha="center", va="top", size=9)
        else:  # labels crowd near the top and the foot, so spread them out there
            height = 0.65 * y + 0.42 * np.arcsin(y)
            ax.text(
                x + 0.19 * np.sign(x), height, label, ha="left" if x > 0 else "right", va="center", size=9
            )
    net = "\n".join(f"+{n} {name}" for name, n in gain.items()) or "nothing lost"
    ax.text(0, 0, f"Each lap:\n{net}", ha="center", va="center", color=COLOURS[3], weight="bold")
    ax.set(xlim=(-3, 3), ylim=(-1.45, 1.35), aspect="equal")
    ax.axis("off")
    return ax
