"""A match: everything that decides a run of games, small enough to send to another machine."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dominion_math import parallel, progress
from dominion_math.cards import Card
from dominion_math.engine import limits, setup
from dominion_math.engine.plans import PlanAssembler
from dominion_math.engine.snapshot import Bytes, saved
from dominion_math.engine.state import Record
from dominion_math.positions import Position
from dominion_math.simulation import sampler
from dominion_math.strategy import Strategy

Counts = NDArray[np.int64]  # a `sampler.TOTALS` record as a flat array, so that two can be added
Job = NDArray[np.void]  # one `sampler.JOB` record, in an array so that it can be sent

PROBE = 200  # games at most played first, to learn how many make a task
THREAD_SECONDS, CLUSTER_SECONDS = 0.05, 0.5  # the length of a task


@dataclass(frozen=True)
class Match:
    strategies: tuple[Strategy, ...]
    kinds: tuple[Card, ...]
    position: Position
    seed: int
    rotate: bool = False
    turn_limit: int = 200
    goal: int = 4
    openings: tuple[int, ...] = ()  # as in `sampler.JOB`
    resume: bytes = b""  # a snapshot to start from, in place of the position

    def table(self) -> tuple[Record, Record, Bytes]:
        """A fresh game record, the job, and the starting snapshot: what `sampler.play` takes."""
        g, start = self._laid()
        return g, self._job()[0], start

    def _laid(self) -> tuple[Record, Bytes]:
        template, start = _prepared(self.strategies, self.kinds, self.position, self.goal)
        return setup.copy(template), np.frombuffer(bytearray(self.resume or start), np.uint8)

    def _job(self) -> Job:
        job = np.zeros(1, sampler.JOB)
        job["seed"] = np.random.SeedSequence(self.seed).generate_state(1, np.uint64)
        job["rotate"], job["turn_limit"] = self.rotate, self.turn_limit
        job["openings"][0, : len(self.openings)] = self.openings
        return job

    @contextmanager
    def shared_job(self) -> Iterator[Job]:
        """A job for many tasks. On the way out, any that this process is still playing stop within a turn."""
        job = self._job()
        try:
            yield job
        finally:
            job["dropped"] = True

    def play(self, first: int, count: int, job: Job | None = None, seated: Sequence[Strategy] = ()) -> Counts:
        """The totals of games `first` to `first + count - 1`, played on this thread.

        A match with no strategies takes them as `seated`, which spares setting up a table for each pair.
        """
        (g, start), counts = self._laid(), no_games()
        plans = PlanAssembler(g, self.kinds)
        for number, strategy in enumerate(seated):
            plans.write(number, strategy)
        sampler.play(g, (self._job() if job is None else job)[0], start, first, count, totals(counts))
        limits.check(totals(counts)["limits"])
        return counts

    def run(self, games: int, threads: int | None, executor: parallel.Executor | None) -> Counts:
        """The totals of games 0 to `games - 1`. They are the same however the work is divided."""
        width = parallel.thread_count(threads)
        with self.shared_job() as job:
            [(counts, done, each)] = parallel.starmap(_probe, [(self, min(games, PROBE), job)], 1, executor)
            size = int((THREAD_SECONDS if executor is None else CLUSTER_SECONDS) / each) + 1
            size = max(min(size, games // width), size // 20, 1)
            firsts = range(done, games, size)
            tasks = ((self, first, min(size, games - first), job) for first in firsts)
            with (
                closing(parallel.starmap(Match.play, tasks, width, executor)) as results,
                progress.bar(total=games, label="Simulating", unit=" games") as bar,
            ):
                bar.update(done)
                for first, more in zip(firsts, results, strict=True):
                    counts = counts + more
                    bar.update(min(size, games - first))
        return counts


def no_games() -> Counts:
    return np.zeros(sampler.TOTALS.itemsize // 8, np.int64)


def totals(counts: Counts) -> Record:
    """The same numbers, by name."""
    return counts.view(sampler.TOTALS)[0]


@lru_cache(maxsize=16)
def _prepared(
    strategies: tuple[Strategy, ...], kinds: tuple[Card, ...], position: Position, goal: int
) -> tuple[Record, bytes]:
    g = setup.new_game(kinds, strategies, position, goal)
    return g, saved(g)


def _probe(match: Match, most: int, job: Job) -> tuple[Counts, int, float]:
    """The totals of the first few games, their number, and the seconds that each took once the engine loaded.

    The batches grow, so that slow games are found out early and quick ones are timed in bulk.
    """
    counts, done, each = match.play(0, 0, job), 0, 0.0
    while done < most and done * each < CLUSTER_SECONDS:
        more, began = min(most - done, 1 + 15 * done), time.perf_counter()
        counts += match.play(done, more, job)
        done, each = done + more, (time.perf_counter() - began) / more
    return counts, done, each
