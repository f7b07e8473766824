"""Finding a card's wording by name and year, and declaring new ones."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from dominion_math import cards
from dominion_math.cards import Card
from dominion_math.cards.unknown import CardNames, UnknownCards, read_all
from dominion_math.checks import Names, fold
from dominion_math.effects import Amount, Bonus, Exchange, Which
from dominion_math.loops.effects import Wording, worded
from dominion_math.loops.wordings import FIRST_YEAR, LAST_YEAR, WORDINGS, word

TYPES = Names("type", {name: name for name in (*cards.PRINTED_TYPES, "Command", "Reserve", "Event", "Way")})
BASE = (*cards.SETS["Base"], *cards.SETS["Base, first edition"])

_BY_YEAR: dict[str, dict[int, Wording]] = {}
for _wording in WORDINGS:
    _BY_YEAR.setdefault(_wording.name, {})[_wording.since] = _wording
BUILT_IN = Names("card", dict.fromkeys(["Base", *_BY_YEAR, *(one.name for one in cards.BUILT_IN)]))


class _Uncovered(UnknownCards):
    """Here Events and Ways can be played, and are declared just as cards are."""

    def __str__(self) -> str:
        real = ", ".join(self.cards + self.landscapes)
        advice = "dm.define_card adds a card, and dm.loops.declare a card, Event or Way"
        return "\n".join([*self.slips, *[f"this library does not have {real}; {advice}"] * bool(real)])


class _Wordings(CardNames[Wording]):
    error = _Uncovered


def year(rules: object) -> int:
    """A year whose rules are known."""
    for known in range(FIRST_YEAR, LAST_YEAR + 1):
        if str(rules).strip() in (f"{known}", f"{known}.0"):
            return known
    raise ValueError(f"unknown rules year {rules!r}; choose one from {FIRST_YEAR} to {LAST_YEAR}")


def in_force(rules: int) -> Names[Wording]:
    """Every card, worded as in this year. A card from a later year has its first wording."""
    found = {one.name: worded(one) for one in cards.all_cards()}
    for name, history in _BY_YEAR.items():
        found[name] = history[max((since for since in history if since <= rules), default=min(history))]
    return _Wordings("card", found)


def covered() -> tuple[str, ...]:
    """The names of the cards, Events and Ways that come with the book. A board can also name your own.

    >>> "Villa" in dm.loops.covered(), "Teacher" in dm.loops.covered()
    (True, False)
    """
    return tuple(sorted(name for name, _ in BUILT_IN.items() if name != "Base"))


def read(board: object, known: Names[Wording]) -> list[Wording]:
    """The cards of a board, given as a list or as text with commas. "Base" stands for both editions."""
    return read_all(*((_wording_of, item, known) for item in _items(board)))


def _wording_of(item: Card | str, known: Names[Wording]) -> Wording:
    if isinstance(item, Wording):
        return known[item.name] if item in _BY_YEAR.get(item.name, {}).values() else item
    if isinstance(item, Card):
        return known[item.name] if item in cards.BUILT_IN else worded(item)
    return known[item]


def _items(board: object) -> Iterator[Card | str]:
    if isinstance(board, Card):
        yield board
    elif isinstance(board, str):
        for name in filter(fold, re.split(r"[,;+&/\r\n]|\band\b", board)):
            yield from BASE if fold(name) == "base" else [name]
    elif isinstance(board, Iterable) and not isinstance(board, bytes):
        for item in board:
            yield from _items(item)
    else:
        raise ValueError(f"a board is a list of cards, such as ['Village', 'Smithy'], not {board!r}")


def mentioned(wording: Wording) -> Iterator[str]:
    """The names of cards and types in a wording's steps."""
    for step in wording.every_step():
        if isinstance(step, Exchange | Bonus):
            yield step.card
        for part in vars(step).values():
            which = part.which if isinstance(part, Amount) else part
            if isinstance(which, Which):
                yield from which.only + which.but


def declare(
    name: str,
    cost: int,
    types: str = "Action",
    steps: Any = (),
    *,
    on_gain: Any = (),
    on_buy: Any = (),
    on_trash: Any = (),
    on_call: Any = (),
    since: int = FIRST_YEAR,
) -> Card:
    """Declare a card, Event or Way from `dm.steps` and `dm.loops.steps`, so that a board can name it.

    `steps` happen when it is played (or bought, for an Event), and the others when it is gained, bought,
    trashed or called from the Tavern mat. The wording holds from the year `since`: declare the same name
    with a later year to give it an erratum, or with the same year to replace it.

    >>> from dominion_math.steps import actions, move
    >>> dm.loops.declare("Boomerang", 2, "Action", [actions(1), move("play", "hand")])
    Boomerang
    """
    name = " ".join(name.split()) if isinstance(name, str) else name
    if not isinstance(name, str) or not re.fullmatch(r"(?!.*\band\b)[^\W\d_][\w'’ -]{0,39}", name):
        raise ValueError(f"{name!r} cannot name a card: use up to 40 letters, digits, spaces and hyphens")
    if name in BUILT_IN or name in TYPES or name in cards.TYPES:
        raise ValueError(f"{name!r} already names a card or a type; choose another name")
    if not isinstance(types, str) or not fold(types):
        raise ValueError(f"a card's types are text, such as 'Action Attack', not {types!r}")
    kinds = " ".join(TYPES[kind] for kind in re.findall(r"\w+", types))
    name = next((old for old in _BY_YEAR if fold(old) == fold(name)), name)
    occasions = {"on_gain": on_gain, "on_buy": on_buy, "on_trash": on_trash, "on_call": on_call}
    new = word(name, cost, kinds, steps, since=year(since), **occasions)
    if new.steps and not {"Action", "Treasure", "Event", "Way"} & set(new.types):
        raise ValueError(f"{name} has steps, so it must be an Action, a Treasure, an Event or a Way")
    if {"Event", "Way"} & set(new.types) and (len(new.types) > 1 or any(getattr(new, o) for o in occasions)):
        raise ValueError("an Event or a Way is not a card: it has steps, and no other type or occasion")
    known = in_force(new.since)
    known[name] = new
    for other in mentioned(new):
        if not isinstance(other, str) or not (other in TYPES or other in cards.TYPES):
            known[other]  # raises for an unknown name
    _BY_YEAR.setdefault(name, {})[new.since] = new
    return new
