"""A position between turns, written out card by card."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dominion_math.cards import Card, card
from dominion_math.cards.unknown import read_all
from dominion_math.checks import whole
from dominion_math.decks import Deck, DeckLike
from dominion_math.supply import MOST_PLAYERS


@dataclass(frozen=True, init=False)
class Seat:
    """One player's cards. The draw pile is in no known order. With no `hand`, five cards are drawn.

    `turns` is the number the player has taken, `tokens` their victory point tokens.

    >>> dm.Seat("3 Gold, 2 Estate", discard="Silver").deck.size
    6
    """

    draw: Deck
    hand: Deck | None
    discard: Deck
    turns: int
    tokens: int
    coffers: int

    def __init__(
        self,
        draw: DeckLike = "",
        *,
        hand: DeckLike | None = None,
        discard: DeckLike = "",
        turns: int = 0,
        tokens: int = 0,
        coffers: int = 0,
    ) -> None:
        drawn, held, discarded = read_all((Deck, draw), (Deck, "" if hand is None else hand), (Deck, discard))
        vars(self).update(
            draw=drawn,
            hand=None if hand is None else held,
            discard=discarded,
            turns=whole(turns, "turns", 0, 1_000),
            tokens=whole(tokens, "tokens", 0, 100_000),
            coffers=whole(coffers, "coffers", 0, 100_000),
        )

    def _after(self, turns: int) -> Seat:
        parts: dict[str, Any] = vars(self) | {"turns": turns}
        return Seat(**parts)

    @property
    def deck(self) -> Deck:
        """All the player's cards."""
        return self.draw + (self.hand or "") + self.discard


@dataclass(frozen=True, init=False)
class Position:
    """The players in seat order, each a `Seat` or just a deck, and the seat (from 0) that moves next.

    `left` gives the size of Supply piles. Any other pile is as at the start of a game, whatever the
    players own. Seat 0 began the game, so the seats before `to_move` have had one more turn than the rest.

    >>> dm.Position(["7 Copper, 3 Gold", dm.Seat("10 Silver", tokens=1)], left={"Province": 2}).left
    ((Province, 2),)
    """

    seats: tuple[Seat, ...]
    left: tuple[tuple[Card, int], ...]
    to_move: int

    def __init__(
        self, seats: Sequence[Seat | DeckLike], *, left: Mapping[str, int] | None = None, to_move: int = 0
    ) -> None:
        if isinstance(seats, str) or not isinstance(seats, Sequence):
            raise ValueError(f"a position needs a list with one seat for each player, not {seats!r}")
        if not isinstance(left, Mapping | None):
            raise ValueError(f"left maps cards to pile sizes, as in {{'Province': 2}}; not {left!r}")
        whole(len(seats), "the number of players", 1, MOST_PLAYERS)
        left = left or {}
        read = read_all(*((_seat, seat) for seat in seats), *((card, name) for name in left))
        sizes = [whole(n, f"the {name} pile", 0, 200) for name, n in left.items()]
        vars(self).update(
            seats=tuple(read[: len(seats)]),
            left=tuple(zip(read[len(seats) :], sizes, strict=True)),
            to_move=whole(to_move, "to_move", 0, len(seats) - 1),
        )
        turns = [seat.turns for seat in self.seats]
        expected = [turns[-1] + (seat < self.to_move) for seat in range(len(turns))]
        if not any(turns):
            vars(self)["seats"] = tuple(seat._after(n) for seat, n in zip(self.seats, expected, strict=True))
        elif turns != expected:
            raise ValueError(f"with seat {to_move} to move, the turns taken would be {expected}, not {turns}")

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card that the position names."""
        return (*(one for seat in self.seats for one in seat.deck), *(one for one, _ in self.left))


def _seat(seat: Seat | DeckLike) -> Seat:
    return seat if isinstance(seat, Seat) else Seat(seat)
