"""Rollouts: playing on from one position many times, and what the results say about its odds."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import comb

from dominion_math.simulation import MOST_GAMES
from dominion_math.simulation.match import Bytes, Match, Runner

Floats = NDArray[np.float64]

MOST_ROLLOUTS = 1_000_000  # from one position


class Roller:
    """Fresh games and rollouts of a two-player match with fixed seats. No two share their random numbers."""

    def __init__(self, match: Match) -> None:
        self._followed, self._rolled = Runner(match), Runner(replace(match, openings=()))
        self._number = MOST_GAMES  # past every game that `simulate` can play with this seed

    def turns(self) -> Iterator[None]:
        """Play a fresh game, pausing after each turn."""
        for _ in self._followed.turns(self._number):
            self._number += 1
            yield
        self._number += 1
        require_finished(self._followed.totals["unfinished"])

    def roll(self, rollouts: int, start: Bytes | None = None) -> tuple[int, int]:
        """The first player's wins, and the ties, from a snapshot or else from where `turns` has paused."""
        start = self._followed.snapshot() if start is None else start
        score = self._rolled.score(self._number, rollouts, start)
        self._number += rollouts
        require_finished(score.unfinished)
        return score.wins[0], score.ties


def require_finished(unfinished: float) -> None:
    if unfinished:
        raise ValueError("some games between these strategies do not finish, so they have no odds to follow")


def power(counts: NDArray[np.int64], rollouts: int, k: int) -> Floats:
    """For each row of wins and ties, an unbiased estimate of the k-th power of the odds.

    It is the mean product of k different rollouts, where a win scores 1 and a tie a half.

    >>> power(np.array([[2, 1]]), 4, 2)  # of the six pairs, one gives 1 and two give a half
    array([0.33333333])
    """
    wins, ties = counts[..., 0], counts[..., 1]
    return sum(comb(wins, k - j) * comb(ties, j) / 2**j for j in range(k + 1)) / comb(rollouts, k)
