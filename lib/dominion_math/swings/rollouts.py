"""Rollouts: playing on from one position many times, and what the results say about its odds."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.special import comb

from dominion_math.engine.snapshot import ROOM, Bytes, write
from dominion_math.simulation import MOST_GAMES, sampler
from dominion_math.simulation.match import Match, no_games, totals

Floats = NDArray[np.float64]

MOST_ROLLOUTS = 1_000_000  # from one position
BATCH = 5_000  # rollouts in one call of the engine, which cannot be interrupted
CARRY_ON = np.zeros(0, np.uint8)


class Roller:
    """Fresh games and rollouts of a two-player match with fixed seats. No two share their random numbers."""

    def __init__(self, match: Match) -> None:
        self._game, job, self._start = match.table()
        self._game["logging"] = True  # which makes it pause after each turn
        spare, plain_job, _ = replace(match, openings=()).table()
        self._tally, self._room = totals(no_games()), np.empty(ROOM, np.uint8)
        self._wins, self._counts = self._tally["wins"], _raw(self._tally)
        self._number = MOST_GAMES  # past every game that `simulate` can play with this seed
        self._follow = _bound(sampler.play, self._game, job, self._start, 0, 0, self._tally)
        self._roll = _bound(sampler.play, spare, plain_job, self._start, 0, 0, self._tally)
        self._save = _bound(write, self._game, self._room)

    def turns(self) -> Iterator[None]:
        """Play a fresh game, pausing after each turn."""
        start = self._start
        while not any(self._play(self._follow, start, 1)):
            self._game["logged"], start = 0, CARRY_ON
            yield

    def position(self) -> bytes:
        """A snapshot of the game that `turns` is playing."""
        return self._room[: self._save(self._room)].tobytes()

    def roll(self, position: bytes, rollouts: int) -> tuple[int, int]:
        """How many rollouts the first player wins, and how many are tied."""
        return self._play(self._roll, np.frombuffer(bytearray(position), np.uint8), rollouts)[:2]

    def _play(self, play: Callable[..., None], start: Bytes, games: int) -> tuple[int, int, int]:
        """The first player's wins, ties and losses."""
        tally, wins = self._tally, self._wins
        wins[0] = wins[1] = tally["ties"] = 0
        for done in range(0, games, BATCH):
            play(start, self._number + done, min(BATCH, games - done), self._counts)
        self._number += games
        require_finished(tally["unfinished"])
        return wins[0], tally["ties"], wins[1]


def _bound(kernel: Any, *examples: Any) -> Callable[..., Any]:
    """A kernel for arguments like these, with its leading records filled in. Pass any others `_raw`."""
    records = takewhile(lambda example: isinstance(example, np.void), examples)
    return partial(kernel.compile(tuple(map(numba.typeof, examples))), *map(_raw, records))


def _raw(record: np.void) -> Bytes:
    """The record's memory. Passing the record itself spells out its layout, which costs ten rollouts."""
    return np.frombuffer(record.data, np.uint8)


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
