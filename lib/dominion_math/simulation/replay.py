"""One game of a match, played again turn by turn and told in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from dominion_math.cards import Card
from dominion_math.decks import Deck
from dominion_math.effects import Time, Zone
from dominion_math.engine import limits
from dominion_math.engine.assembler import is_plain
from dominion_math.engine.snapshot import saved
from dominion_math.engine.state import MOST_EVENTS, NONE, Event, Limit, Phase, Record
from dominion_math.simulation import sampler
from dominion_math.simulation.match import Match, Table


@dataclass(frozen=True)
class Moment:
    """One turn of a game, and the position after it, which `dm.simulate(start=...)` can resume from."""

    seat: int
    turn: int
    hand: Deck
    played: Deck
    coins: int
    gained: Deck
    points: int
    text: str = field(repr=False)
    _match: Match = field(repr=False, compare=False)
    _snapshot: bytes = field(repr=False)


@dataclass(frozen=True, repr=False)
class Game:
    """A game, as `moments` and as text. `players`, `points` and `match_points` are in seat order."""

    players: tuple[str, ...]
    moments: tuple[Moment, ...]
    finished: bool
    points: tuple[int, ...]
    match_points: tuple[float, ...]
    _limit: Limit

    def __repr__(self) -> str:
        scores = ", ".join(f"{name} {n}" for name, n in zip(self.players, self.points, strict=False))
        best = [name for name, share in zip(self.players, self.match_points, strict=True) if share]
        verdict = f"{best[0]} wins" if len(best) == 1 else f"A tie between {' and '.join(best)}"
        ending = f"{verdict if len(self.players) > 1 else 'Done'}. Points: {scores}."
        cause = (
            f"the next turn passed {limits.told(self._limit)}"
            if self._limit
            else "the turn limit was reached"
        )
        return "\n".join(
            [*(moment.text for moment in self.moments), ending if self.finished else f"Unfinished: {cause}."]
        )


def replay(match: Match, number: int, names: Sequence[str]) -> Game:
    """Game `number` of the match, exactly as it went in the full run."""
    table = Table(match)
    g, tally = table.game, table.totals
    moments = [_moment(g, match, tuple(names[i] for i in _plans(g)), tally) for _ in table.turns(number)]
    plans = _plans(g)
    players = tuple(names[plan] for plan in plans)
    finished = not tally["unfinished"]
    points = tuple(int(tally["points"][plan]) for plan in plans if finished)
    shares = tuple(int(tally["shares"][plan]) / sampler.SHARES for plan in plans)
    return Game(players, tuple(moments), finished, points, shares, Limit(g["limit"]))


def _plans(g: Record) -> list[int]:
    return [int(plan) for plan in g["seats"]["plan"][: g["players"]]]


def _moment(g: Record, match: Match, players: tuple[str, ...], tally: Record) -> Moment:
    if g["logged"] == MOST_EVENTS:
        raise limits.refusal(Limit.EVENTS)
    seat, coins = int(g["turn"]["seat"]), int(g["turn"]["budget"])
    turn = int(g["seats"][seat]["own"]["turns"])
    points = int(tally["turns"][turn, g["seats"][seat]["plan"]]["points"])
    events = [
        _Entry(Event(event), Phase(phase), who, None if kind == NONE else match.kinds[kind], source, to)
        for event, phase, who, kind, source, to in g["events"][: g["logged"]].tolist()
    ]
    hand, played, gained = (
        Deck([e.card for e in events if e.event == wanted and e.seat == seat and e.card])
        for wanted in (Event.HAND, Event.PLAY, Event.GAIN)
    )
    lines = [
        f"Turn {turn}, {players[seat]}, holding {hand or 'nothing'}",
        *_told(events, seat, players, coins),
    ]
    return Moment(seat, turn, hand, played, coins, gained, points, "\n    ".join(lines), match, saved(g))


@dataclass(frozen=True)
class _Entry:
    event: Event
    phase: Phase
    seat: int
    card: Card | None
    source: int
    to: int


_PLACES = {Zone.HAND: " to hand", Zone.DECK: " onto the deck"}
_MOVES = {
    Zone.DECK: "puts {} on the deck",
    Zone.HAND: "takes {} into hand",
    Zone.DISCARD: "discards {}",
    Zone.REVEALED: "sets aside {}",
    Zone.ASIDE: "sets aside {} for next turn",
    Zone.TRASH: "trashes {}",
    Zone.SUPPLY: "returns {} to its pile",
}


def _phrase(e: _Entry) -> str:
    """How to say an event, with {} for its cards."""
    match e.event:
        case Event.SHUFFLE:
            return "shuffles"
        case Event.PLAY:
            return "plays {} again" if e.source == Zone.PLAY else "plays {}"
        case Event.BUY:
            return "buys {}"
        case Event.GAIN:
            return "gains {}" + _PLACES.get(Zone(e.to), "")
        case Event.BLOCK:
            return "blocks the attack with {}"
        case Event.LATER:
            return "resolves {} from last turn" if e.source == Time.NEXT_TURN else "resolves {}"
    if e.source == Zone.DECK:
        return {Zone.HAND: "draws {}", Zone.REVEALED: "reveals {}"}.get(Zone(e.to), "discards the draw pile")
    return "takes {} in exchange" if e.source == Zone.SUPPLY else _MOVES[Zone(e.to)]


def _told(events: list[_Entry], seat: int, players: tuple[str, ...], coins: int) -> Iterator[str]:
    shown = [
        e
        for before, e in zip([None, *events], events, strict=False)
        if e.event != Event.HAND
        and not (
            e.event == Event.MOVE and e.phase in (Phase.DEAL, Phase.END)
        )  # the next hand is shown when held
        and not (e.event == Event.GAIN and before and before.event == Event.BUY)
    ]
    for bought, part in (
        (False, [e for e in shown if not _after_paying(e)]),
        (True, filter(_after_paying, shown)),
    ):
        if bought:
            yield f"has {coins} coin{'s' * (coins != 1)}"
        for (who, phrase), group in groupby(part, lambda e: (e.seat, _phrase(e))):
            cards = [e.card for e in group if e.card]
            in_order = phrase.startswith(("plays", "buys")) and not all(map(is_plain, cards))
            listed = ", ".join(map(str, cards)) if in_order or len(cards) == 1 else Deck(cards)
            yield ("" if who == seat else f"{players[who]} ") + phrase.format(listed)


def _after_paying(e: _Entry) -> bool:
    return Phase.BUY <= e.phase <= Phase.END
