"""A board's triggers, sorted by how the model takes account of each.

A trigger about its own card is folded into the move that sets it off, and is not listed here.
"""

from collections.abc import Iterator
from typing import NamedTuple

from dominion_math.cards import Card
from dominion_math.loops.board import Board
from dominion_math.steps.control import Either, On
from dominion_math.steps.step import walk
from dominion_math.steps.terms import Amount, Count, Event, Pick, Span, Which, Whose, Zone


class Listener(NamedTuple):
    card: Card
    on: On


class Listeners:
    """The `calls` use up their card. The `payers` add to counters for each card bought or gained.

    The `diverters` only move a gained card, or prevent the gain. Any of the `rest` may happen any number of
    times when its event does.
    """

    def __init__(self, board: Board) -> None:
        self.calls, self.payers = list[Listener](), list[Listener]()
        self.diverters, self.rest = list[Listener](), list[Listener]()
        sorts = [(_is_call, self.calls), (pays, self.payers), (_diverts, self.diverters)]
        for one in board.all.values():
            for on in (step for step in one.every_step() if isinstance(step, On) and step.span != Span.THIS):
                next((sort for test, sort in sorts if test(on)), self.rest).append(Listener(one, on))
        self.at_work = " and ".join(dict.fromkeys(f"{one}s" for one, _ in self.payers)) + " at work"

    def hearing(self, event: Event, subject: Card | None) -> Iterator[Listener]:
        """Those of the rest that an event could set off."""
        return (x for x in self.rest if x.on.event == event and (not subject or subject.matches(x.on.which)))


def _is_call(on: On) -> bool:
    first = on.steps[0].footprint if on.steps else None
    return on.span == Span.ON_MAT and bool(first and first.pick == Pick.THIS and first.to == Zone.PLAY)


def pays(step: object) -> bool:
    """A trigger that adds a fixed amount for each card, at once or as the Buy phase ends."""
    if not isinstance(step, On) or step.span not in (Span.IN_PLAY, Span.TURN) or not step.steps:
        return False
    prints = [inner.footprint for inner in step.steps]
    if step.whose != Whose.MINE or step.which != Which() or any(f.adds is None or f.boosts for f in prints):
        return False
    if step.event == Event.BUY_PHASE_END:
        return all(f.amount == Amount(Count.GAINED_BUYING, times=f.amount.times) for f in prints)
    return step.event in (Event.BUY, Event.GAIN) and all(f.amount.fixed for f in prints)


def _diverts(on: On) -> bool:
    leaves = [step.footprint for step in walk(on.steps) if not isinstance(step, Either)]
    if on.whose != Whose.MINE or not leaves:
        return False
    if on.event == Event.WOULD_GAIN:
        return on.steps[0].footprint.blocks
    return on.event == Event.GAIN and all(f.pick == Pick.IT and f.to is not None for f in leaves)
