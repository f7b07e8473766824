"""The odds along one game, and its largest swings in words."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from textwrap import fill
from typing import TYPE_CHECKING

import numpy as np

from dominion_math.decks import Deck
from dominion_math.estimates import Estimate
from dominion_math.simulation import MOST_GAMES
from dominion_math.simulation.match import Runner
from dominion_math.simulation.replay import Game, Moment
from dominion_math.simulation.results import Simulation
from dominion_math.support import plots, progress
from dominion_math.support.checks import whole
from dominion_math.swings.rollouts import MOST_ROLLOUTS, Roller, require_finished

if TYPE_CHECKING:
    from matplotlib.axes import Axes

KEY_WIDTH = 92  # characters in a line of a plot's key


@dataclass(frozen=True)
class Swing:
    """The `change` in the first player's odds from `odds[step - 1]` to `odds[step]`, and what happened."""

    step: int
    change: float
    text: str

    def __str__(self) -> str:
        return f"{self.change:+.0%}  {self.text}"


@dataclass(frozen=True, repr=False)
class Chart:
    """A `game`, and the first player's expected match points before the deal and after every turn."""

    game: Game
    odds: tuple[Estimate, ...]

    @property
    def swings(self) -> tuple[Swing, ...]:
        """Every swing, largest first."""
        steps = enumerate(pairwise(self.odds), 1)
        swings = (Swing(step, after - before, _told(self.game, step)) for step, (before, after) in steps)
        return tuple(sorted(swings, key=lambda swing: -round(abs(swing.change), 9)))

    def plot(self, named: int = 3, ax: Axes | None = None) -> Axes:
        """Draw the odds with their 95% band, and name the largest swings."""
        named = whole(named, "named", 0, 9)
        ax, first = plots.axes(ax), self.game.players[0].replace("$", r"\$")
        turns = self.game.moments[0].turn + (np.arange(len(self.odds)) - 1 + self.game.moments[0].seat) / 2
        odds, (low, high) = np.array(self.odds), np.clip([one.interval for one in self.odds], 0, 1).T
        ax.fill_between(turns, low, high, color=plots.COLOURS[0], alpha=0.25, linewidth=0)
        ax.plot(turns, odds, color=plots.COLOURS[0])
        for rank, swing in enumerate(self.swings[:named], 1):
            x, y = (along[swing.step - 1 : swing.step + 1] for along in (turns, odds))
            label = fill(plots.plain(f"{rank}:  {swing}"), KEY_WIDTH)
            ax.plot(x, y, color=plots.COLOURS[3], linewidth=3, label=label)
            circle = {"boxstyle": "circle,pad=0.2", "facecolor": "white", "edgecolor": plots.COLOURS[3]}
            ax.text(x.mean(), y.mean(), str(rank), ha="center", va="center", size=8, bbox=circle)
        plots.whole_ticks(ax.xaxis)
        plots.percent_ticks(ax.yaxis)
        ax.set(xlabel=f"End of {first}'s turn", ylabel=f"Odds for {first}", ylim=(-0.03, 1.03))
        if named:
            ax.legend(loc="lower left", bbox_to_anchor=(0, 1), handlelength=0, handletextpad=0, fontsize=8.5)
        return ax

    def __repr__(self) -> str:
        first, start, end = self.game.players[0], self.odds[0], self.odds[-1]
        heading = f"The odds for {first} go from {start:.0%} to {end:.0%}. The largest swings:"
        lines = (fill(str(swing), 84, subsequent_indent=" " * 6) for swing in self.swings[:3])
        return "\n".join([heading, *lines])


def chart(results: Simulation, number: int = 0, *, rollouts: int = 2_000) -> Chart:
    """The odds along game `number` of a two-player `dm.simulate`, from `rollouts` at each position.

    >>> results = dm.simulate(["Province; Gold; Silver"] * 2, games=10, seed=1)
    >>> story = dm.swings.chart(results, 3, rollouts=200)
    >>> story.odds[-1] == story.game.match_points[0]
    True
    """
    if not isinstance(results, Simulation):
        raise ValueError(f"a chart needs the results of dm.simulate, not a {type(results).__name__}")
    if len(results.names) != 2:
        raise ValueError(f"a chart is of a game between two strategies, not {len(results.names)}")
    rollouts = whole(rollouts, "rollouts", 2, MOST_ROLLOUTS)
    game, match = results.game(number), results.match
    require_finished(not game.finished)
    if not game.moments:
        raise ValueError("this game was over before any turn was played, so there is nothing to chart")
    order = 1 if game.players == results.names else -1
    seated = replace(
        match, strategies=match.strategies[::order], openings=match.openings[::order], rotate=False
    )
    roller, again = Roller(seated), Runner(match)
    fresh = Runner(seated).score(MOST_GAMES - rollouts, rollouts)
    require_finished(fresh.unfinished)
    counts = [(fresh.wins[0], fresh.ties)]
    with progress.bar(total=len(game.moments), label="Rolling out", unit=" turns") as bar:
        for _ in again.turns(number):
            counts.append(roller.roll(rollouts, again.snapshot()))
            bar.update()
    return Chart(game, tuple(Estimate.mean(won + tied / 2, won + tied / 4, rollouts) for won, tied in counts))


def _told(game: Game, step: int) -> str:
    """What came to light in a step: the turn's Actions, the next hand, and what that hand went on to gain."""
    now, following = game.moments[step - 1], game.moments[step + 1 : step + 2]
    if (now.turn, now.seat) == (1, 0):
        hands = (f"{game.players[one.seat]} holds {_listed(one.hand)}" for one in game.moments[:2])
        return f"The deal: {'; '.join(hands)}"
    actions = Deck([card for card in now.played.cards() if "Action" in card.types])
    parts = [_turn("plays", actions or now.played, now)] if actions or not following else []
    parts += [_turn("holds", one.hand, one) for one in following]
    return f"{game.players[now.seat]} {', then '.join(parts)}"


def _turn(verb: str, cards: Deck, moment: Moment) -> str:
    return f"{verb} {_listed(cards)} on turn {moment.turn} and gains {_listed(moment.gained)}"


def _listed(cards: Deck) -> str:
    return ", ".join(f"{n} {card}" if n > 1 else str(card) for card, n in cards.items()) or "nothing"
