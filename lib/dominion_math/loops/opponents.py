"""What opponents can do in your turn to the counters: take from the Supply, and fill the trash.

Conditions and choices are ignored. Every step may happen, for each of up to five opponents.
"""

from collections.abc import Callable, Iterator
from functools import partial

from dominion_math import steps as s
from dominion_math.loops.board import Board
from dominion_math.loops.facts import Facts, Routine, span
from dominion_math.loops.listeners import Listeners, exchanged
from dominion_math.loops.model import Place
from dominion_math.loops.outcomes import NOTHING, Ledger, Outcome, chain, says, shift
from dominion_math.steps.control import Dig, Others, Repeat
from dominion_math.steps.step import Step, walk
from dominion_math.steps.terms import Event, Which, Zone
from dominion_math.supply import MOST_PLAYERS

OPPONENTS = MOST_PLAYERS - 1


class Opponents:
    """`mine` gives the outcomes of my own steps, and `hear` those of the triggers for an opponent's event."""

    def __init__(
        self,
        board: Board,
        ledger: Ledger,
        listeners: Listeners,
        mine: Callable[[Routine, Facts], list[Outcome]],
        hear: Callable[[Event, str], Outcome],
    ) -> None:
        self.board, self.ledger, self.listeners, self.mine, self.hear = board, ledger, listeners, mine, hear

    def take(self, steps: Routine, card: str, times: float = OPPONENTS) -> Outcome:
        """Opponents take these steps of a card, `times` times in all."""
        total, loot = NOTHING, Which()  # what the card moved last can be
        for outer in steps:
            for step in walk([outer]):
                total += self._step(step, card, times, loot)
                if not step.inner:
                    f = step.footprint
                    loot = f.which if step is outer and f.source is not None else Which()
        return total

    def _step(self, step: Step, card: str, times: float, loot: Which) -> Outcome:
        board, f = self.board, step.footprint
        if f.gains and f.by:
            return self._for_me((s.gain(loot, source="trash", to=Zone(f.to or 0).name),), card, times)
        if f.gains and f.source == Zone.SUPPLY:
            names = board.among(board.cards if f.which.only else board.supply, f.which)
            return self.ledger.pending("an opponent gains a card", names, partial(self._gains, names), times)
        if isinstance(step, Others) and all(inner.footprint.gains for inner in step.steps):
            return self._for_me(step.steps, card, times) + self.take(step.steps, card, times * OPPONENTS)
        unbounded = isinstance(step, Others | Repeat) or (isinstance(step, Dig) and step.steps)
        if unbounded or f.gains or f.plays or f.takes or f.source == Zone.SUPPLY or f.to == Zone.THEIRS:
            return self.ledger.unfollowed(card)
        if f.to in (Zone.TRASH, Zone.SUPPLY):
            names, most = board.among(board.cards, f.which), span(f.amount, Facts(card, card, None), board)[1]
            kind = f"an opponent {'trashes' if f.to == Zone.TRASH else 'returns'} a card"
            return self.ledger.pending(kind, names, partial(self._losses, names, f.to), most and times * most)
        return NOTHING  # it touches only their own cards and counters

    def _for_me(self, steps: Routine, card: str, times: float) -> Outcome:
        ways = partial(self.mine, steps, Facts(card, card, None))
        return self.ledger.pending(f"gain by an opponent's part in {card}", steps, ways, times)

    def _follows(self, event: Event, name: str) -> Outcome:
        return self.take(self.board.cards[name].on(event), name, 1) + self.hear(event, name)

    def _gains(self, names: tuple[str, ...]) -> Iterator[Outcome]:
        for name in names:
            would = self.hear(Event.WOULD_GAIN, name)
            gained = says(f"an opponent gains {name}", "give", name) + would
            fates = [shift(name, Place.SUPPLY, Place.THEIRS), *[NOTHING] * bool(would.change)]
            for reactor, on in (x for x in self.listeners.diverters if self.board.among([name], x.on.which)):
                reacting = says(f"who reacts with {reactor}", "react", reactor.name)
                for f in (step.footprint for step in walk(on.steps)):
                    if f.blocks:
                        fates.append(reacting + self.take(on.steps, reactor.name, 1))
                    elif f.takes:
                        fates += (
                            reacting + shift(x, Place.SUPPLY, Place.THEIRS) for x in exchanged(self.board, f)
                        )
                    elif f.to in (Zone.TRASH, Zone.SUPPLY):
                        fates += chain(reacting + fates[0], self._losses((name,), f.to, quietly=True))
            yield from chain(gained + self._follows(Event.GAIN, name), fates)

    def _losses(self, names: tuple[str, ...], to: Zone | None, quietly: bool = False) -> Iterator[Outcome]:
        verb, place = ("trashes", Place.TRASH) if to == Zone.TRASH else ("returns", Place.SUPPLY)
        for name in names:
            told = NOTHING if quietly else says(f"an opponent {verb} {name}", "strip", name)
            lost = told + shift(name, Place.THEIRS, place)
            if to == Zone.TRASH:
                kept = [NOTHING] * any(x.footprint.pick for x in walk(self.board.cards[name].on(Event.TRASH)))
                yield from chain([lost, *kept], self._follows(Event.TRASH, name))
            else:
                yield lost
