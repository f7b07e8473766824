"""Learning all the decisions behind a draft at once, by the cross-entropy method."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

import numpy as np

from dominion_math.optimiser.arena import Arena, Field
from dominion_math.optimiser.edits import rent
from dominion_math.strategy import Strategy

T = TypeVar("T")

ELITE = 0.25  # the share of a brood that the odds move towards
DOUBT = 0.01  # the share of the odds that is spread evenly again after each brood
PACE = 3.0  # over n broods, the odds move this far over the root of n each time


@dataclass
class Decisions:
    """The answers behind one draft: drawn by the `odds`, or with no `rng`, the likeliest."""

    odds: dict[str, list[float]]
    rng: Random | None
    made: dict[str, int] = field(default_factory=dict)

    def __call__(self, question: str, answers: Sequence[T]) -> T:
        """One of the answers. They start level, so one that is listed twice starts twice as likely."""
        distinct = list(dict.fromkeys(answers))
        if question not in self.odds:
            self.odds[question] = [answers.count(one) / len(answers) for one in distinct]
        odds = self.odds[question]
        i = self.rng.choices(range(len(odds)), odds)[0] if self.rng else odds.index(max(odds))
        return distinct[self.made.setdefault(question, i)]


@dataclass
class Breed:
    """A way to `draft` strategies, and the odds of each answer to each question that it asks.

    Every game tells a little about every question, where a race of edits learns about one edit.
    """

    draft: Callable[[Decisions], Strategy]
    rng: Random
    odds: dict[str, list[float]] = field(default_factory=dict)

    @property
    def likeliest(self) -> Strategy:
        return self.draft(Decisions(self.odds, None))

    def improve(self, arena: Arena, rivals: Field, games: int) -> None:
        """With at most `games` games, play brood after brood, and move the odds towards the best of each."""
        size, each = max(int(games**0.4), 8), 2 * max(int(games**0.27), 2)
        broods = games // (size * each)
        for _ in range(broods):
            brood = [Decisions(self.odds, self.rng) for _ in range(size)]
            plans = [self.draft(one) for one in brood]
            [rival] = self.rng.choices(list(rivals), list(rivals.values()))
            scores = arena.against(plans, {rival: 1}, each)[:, 0, 0] / each - [rent(plan) for plan in plans]
            elite = [brood[i] for i in np.argsort(-scores, kind="stable")[: int(ELITE * size)]]
            self._follow(elite, min(PACE / broods**0.5, 0.6))

    def _follow(self, elite: Sequence[Decisions], pace: float) -> None:
        for question, odds in self.odds.items():
            votes = Counter(one.made[question] for one in elite if question in one.made)
            for i, p in enumerate(odds):
                p += pace * (votes[i] - p * votes.total()) / len(elite)
                odds[i] = p + DOUBT * (1 / len(odds) - p)
