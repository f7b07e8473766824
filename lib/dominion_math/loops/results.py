"""What an analysis hands back: a termination function, a loop, or the moves in the way."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from dominion_math.checks import whole
from dominion_math.loops.board import Board
from dominion_math.loops.model import Move, Weights
from dominion_math.loops.position import RESOURCES, Position, listed
from dominion_math.loops.referee import PASS, Referee
from dominion_math.loops.replay import HAND, dealt, follow, net_gain

if TYPE_CHECKING:
    import pandas as pd

MOST_SHOWN = 12
FRESH_CHOICE = "an Overlord that has left play may choose a new card for its next play"


class Worded:
    """Shows its text as it is in a terminal, and as Markdown in a notebook."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return re.sub(r"([\\`*_<>\[\]$|&])", r"\\\1", str(self))


def in_words(level: Weights) -> str:
    return " + ".join(term if weight == 1 else f"{weight} × {term}" for term, weight in level.items())


def summary(moves: Iterable[Move]) -> str:
    """A few of the moves by name, and how many more there are."""
    names = list(dict.fromkeys(move.name for move in moves))
    return "; ".join(names[:3]) + (f"; and {len(names) - 3} more" if names[3:] else "")


def bullets(groups: Mapping[str, list[Move]]) -> str:
    lines = [f"- {heading}{summary(moves)}" for heading, moves in groups.items()]
    more = [f"- and {len(lines) - MOST_SHOWN} more kinds of move"] * (len(lines) > MOST_SHOWN)
    return "\n".join(lines[:MOST_SHOWN] + more)


@dataclass(frozen=True, repr=False)
class Proof(Worded):
    """A termination function that the checker has passed. Each level maps quantities to their weights.

    `weights` spells out the same levels counter by counter, so that they can be checked against the moves.
    If Merchant Guilds had to be counted, no move raises `invariant`, and so at most `guilds` are at work.
    """

    levels: tuple[Weights, ...]
    invariant: Weights | None = None
    guilds: int | None = None
    weights: tuple[Weights, ...] = ()

    def __str__(self) -> str:
        lines = "\n".join(f"{i}. {in_words(level)}" for i, level in enumerate(self.levels, 1))
        text = f"Every move lowers one of these, and raises none above it:\n\n{lines}"
        if self.invariant:
            text += f"\n\nNo move raises {in_words(self.invariant)}, so at most {self.guilds} can be at work."
        return text


@dataclass(frozen=True, repr=False)
class Check(Worded):
    """The judgement on a function. Each of `breaks` is a move, and the level that it may raise, if any."""

    breaks: tuple[tuple[Move, str | None], ...]
    moves: int

    @property
    def holds(self) -> bool:
        return not self.breaks

    def __bool__(self) -> bool:
        return self.holds

    def __str__(self) -> str:
        if self.holds:
            return f"The function holds: each of the {self.moves:,} moves lowers it."
        groups: dict[str, list[Move]] = {}
        for move, level in self.breaks:
            groups.setdefault(f"Raises {level}: " if level else "Lowers nothing: ", []).append(move)
        heading = f"The function is broken by {len(self.breaks):,} of the {self.moves:,} moves."
        return f"{heading}\n\n{bullets(groups)}"


@dataclass(frozen=True, repr=False)
class Loop(Worded):
    """A turn that never ends: after the moves of `setup`, those of `lap` can be repeated for ever.

    The turn starts with one Action, one Buy and nothing in play. `order` is the whole deck from the top, so
    its first five cards are the hand. Earlier turns may have filled the `trash` or placed `ferry`'s token.
    """

    board: Board = field(compare=False)
    order: tuple[str, ...]
    trash: tuple[str, ...]
    ferry: tuple[str, ...]
    setup: tuple[str, ...]
    lap: tuple[str, ...]

    @property
    def deck(self) -> dict[str, int]:
        """How many of each card the deck holds."""
        return {name: self.order.count(name) for name in sorted(set(self.order))}

    @property
    def gain(self) -> dict[str, int]:
        """What one lap gains in Actions, Buys, coins, Coffers and VP tokens. It may be nothing."""
        return self._replayed(1)[1]

    @property
    def assumes(self) -> tuple[str, ...]:
        """The unconfirmed rulings that these moves rely on. Most loops need none."""
        afresh = any(
            move.startswith("resolve Overlord as ") and not before.in_slot(before.stack[-1].slot)
            for move, before in zip(self.setup + self.lap, self.replay(1), strict=False)
        )
        return (FRESH_CHOICE,) * afresh

    def replay(self, laps: int = 3) -> list[Position]:
        """Play the set-up and some laps, and return every position. Raises a ValueError at any fault."""
        return self._replayed(whole(laps, "laps", 1, 1000))[0]

    def table(self) -> pd.DataFrame:
        """One lap: a row for each move, with the change that it makes to each resource."""
        import pandas as pd

        positions = self.replay(1)[len(self.setup) :]
        rows: list[dict[str, Any]] = []
        for move, before, after in zip(self.lap, positions, positions[1:], strict=False):
            if _notable(move) or not rows:
                rows.append({"Move": move, "Hand": 0} | dict.fromkeys(RESOURCES.values(), 0))
            rows[-1]["Hand"] += len(after.hand) - len(before.hand)
            for resource, name in RESOURCES.items():
                rows[-1][name] += getattr(after, resource) - getattr(before, resource)
        frame = pd.DataFrame(rows, index=pd.RangeIndex(1, len(rows) + 1, name="Step"))
        return frame.loc[:, (frame != 0).any()]

    def plot(self, ax: Any = None) -> Any:
        """Draw the lap as a ring of moves."""
        from dominion_math.loops.ring import draw

        return draw(self.table(), self.gain, ax)

    def _replayed(self, laps: int) -> tuple[list[Position], dict[str, int]]:
        referee = Referee(self.board)
        positions = follow(referee, dealt(self.board, self.order, self.trash, self.ferry), self.setup)
        gains = []
        for _ in range(laps):
            around = follow(referee, positions[-1], self.lap)
            if not self.lap or (gain := net_gain(referee, around[0], around[-1])) is None:
                raise ValueError("the lap does not come back to where it began with nothing lost")
            gains.append(gain)
            positions += around[1:]
        return positions, gains[0]

    def __str__(self) -> str:
        held = {"Deck": self.order, "Hand": self.order[:HAND]}
        lines = [f"{name}: {listed(sorted(cards)) or 'empty'}" for name, cards in held.items()]
        lines += [f"In the trash: {listed(self.trash)}"] * bool(self.trash)
        lines += [f"Ferry's token: on {pile}" for pile in self.ferry]
        lines += [f"Set-up: {_told(self.setup) or 'none'}", f"Lap: {_told(self.lap)}"]
        lines += [f"Net gain: {', '.join(f'+{n} {name}' for name, n in self.gain.items()) or 'nothing'}"]
        lines += [f"Assumes an unconfirmed ruling: {ruling}" for ruling in self.assumes]
        return "\n".join(f"- {line}" for line in lines)


def _notable(move: str) -> bool:
    return move not in (PASS, "draw nothing", "reveal nothing")


def _told(moves: Sequence[str]) -> str:
    return "; ".join(filter(_notable, moves))


@dataclass(frozen=True, repr=False)
class Analysis(Worded):
    """The answer for one board: a `proof` if it terminates, a `loop` if it loops, and otherwise neither.

    `moves` is the whole model, and `blocking` the moves in it that no termination function can rank.
    `too_new` names the cards that did not exist in the year of the rules, and so have their first wording.
    """

    cards: tuple[str, ...]
    rules: int
    moves: tuple[Move, ...]
    blocking: tuple[Move, ...] = ()
    proof: Proof | None = None
    loop: Loop | None = None
    too_new: tuple[str, ...] = ()

    @property
    def verdict(self) -> str:
        """One of "terminates", "loops" and "unknown"."""
        return "terminates" if self.proof else "loops" if self.loop else "unknown"

    def __str__(self) -> str:
        board = (
            ", ".join(self.cards) if 0 < len(self.cards) <= MOST_SHOWN else f"{len(self.cards)} kinds of card"
        )
        heading = f"{board}, under the rules of {self.rules}: {self.verdict}."
        if self.too_new:
            heading += (
                f" Not yet printed in {self.rules}, so taken as first worded: {', '.join(self.too_new)}."
            )
        if self.proof or self.loop:
            return f"{heading}\n\n{self.proof or self.loop}"
        groups: dict[str, list[Move]] = {}
        for move in self.blocking:
            groups.setdefault(f"{move.kind[0].upper()}{move.kind[1:]}: ", []).append(move)
        return f"{heading} No loop was found, and these moves block a proof:\n\n{bullets(groups)}"
