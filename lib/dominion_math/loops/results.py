"""What an analysis hands back: a termination function, a loop, or the moves in the way."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from dominion_math.engine.state import HAND_SIZE
from dominion_math.loops.board import Board
from dominion_math.loops.model import Move, Weights
from dominion_math.loops.replay import dealt, follow, net_gain
from dominion_math.loops.solo import RESOURCES, Solo, View, position
from dominion_math.loops.telling import listed, rows
from dominion_math.steps.terms import Zone
from dominion_math.support.checks import whole
from dominion_math.table import Table
from dominion_math.table.dealer import State

if TYPE_CHECKING:
    import pandas as pd

MOST_SHOWN = 12
FRESH_CHOICE = "an {} that has left play may choose a new card for its next play"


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
    If cards that pay for each buy or gain had to be counted, as Merchant Guilds do,
    no move raises `invariant`, and so at most `guilds` are at work.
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
        return self._replayed(1)[2]

    @property
    def assumes(self) -> tuple[str, ...]:
        """The unconfirmed rulings that these moves rely on. Most loops need none."""
        solo, states, _ = self._replayed(1)
        rulings = []
        for move, state in zip(self.setup + self.lap, states, strict=False):
            if move.startswith("resolve ") and not solo.dealer.kinds[state.kind].guise:
                name, frames = solo.dealer.kinds[state.kind].name, solo.dealer.open(state)["frames"]
                afresh = (
                    move.startswith(f"resolve {name} as ") and frames[state.depth - 1]["place"] != Zone.PLAY
                )
                rulings += [FRESH_CHOICE.format(name)] if afresh else []
        return tuple(dict.fromkeys(rulings))

    def start(self) -> Table:
        """The turn's start, to play by hand: `loop.start().after(loop.setup, loop.lap)`."""
        board = self.board
        laid = position(board, dealt(board, self.order, self.trash, self.ferry))
        return Table(laid, kingdom=list(board.known.values()), rules=board.year, auto=False)

    def replay(self, laps: int = 3) -> list[View]:
        """Play the set-up and some laps, and return every position. Raises a ValueError at any fault."""
        solo, states, _ = self._replayed(whole(laps, "laps", 1, 1000))
        return list(map(solo.view, states))

    def table(self) -> pd.DataFrame:
        """One lap: a row for each move, with the change that it makes to each resource."""
        import pandas as pd

        views, changes = self.replay(1)[len(self.setup) :], []
        for words, first, last in rows(self.lap):
            before, after = views[first], views[last]
            counters = zip(RESOURCES, before[-len(RESOURCES) :], after[-len(RESOURCES) :], strict=True)
            spent = {name: b - a for name, a, b in counters}  # type: ignore[operator]
            changes.append({"Move": words, "Hand": len(after.hand) - len(before.hand), **spent})
        frame = pd.DataFrame(changes, index=pd.RangeIndex(1, len(changes) + 1, name="Step"))
        return frame.loc[:, (frame != 0).any()]

    def plot(self, ax: Any = None) -> Any:
        """Draw the lap as a ring of moves."""
        from dominion_math.loops.ring import draw

        return draw(self.table(), self.gain, ax)

    def _replayed(self, laps: int) -> tuple[Solo, list[State], dict[str, int]]:
        solo = Solo(self.board)
        states = follow(solo, solo.set_out(dealt(self.board, self.order, self.trash, self.ferry)), self.setup)
        gains = []
        for _ in range(laps):
            around = follow(solo, states[-1], self.lap)
            if not self.lap or (gain := net_gain(solo, around[0], around[-1])) is None:
                raise ValueError("the lap does not come back to where it began with nothing lost")
            gains.append(gain)
            states += around[1:]
        return solo, states, gains[0]

    def __str__(self) -> str:
        held = {"Deck": self.order, "Hand": self.order[:HAND_SIZE]}
        lines = [f"{name}: {listed(sorted(cards)) or 'empty'}" for name, cards in held.items()]
        lines += [f"In the trash: {listed(self.trash)}"] * bool(self.trash)
        lines += [f"{self.board.markers[0]}'s token: on {pile}" for pile in self.ferry]
        lines += [f"Set-up: {_told(self.setup) or 'none'}", f"Lap: {_told(self.lap)}"]
        lines += [f"Net gain: {', '.join(f'+{n} {name}' for name, n in self.gain.items()) or 'nothing'}"]
        lines += [f"Assumes an unconfirmed ruling: {ruling}" for ruling in self.assumes]
        return "\n".join(f"- {line}" for line in lines)


def _told(moves: Sequence[str]) -> str:
    return "; ".join(words for words, _, _ in rows(moves))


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
