"""How early the luck falls, and how concentrated it is. Both are free of bias from rollout noise."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from dominion_math.decks import DeckLike
from dominion_math.estimates import Estimate
from dominion_math.positions import Position
from dominion_math.simulation import Strategies, by_name, simulate
from dominion_math.simulation.match import MOST_TURNS
from dominion_math.simulation.replay import Moment
from dominion_math.simulation.results import Simulation
from dominion_math.support import progress
from dominion_math.support.checks import whole
from dominion_math.swings.rollouts import MOST_ROLLOUTS, Floats, Roller, power, require_finished

MOST_FOLLOWED = 1_000_000  # games
MOST_KEPT = 50_000  # games in a profile, which keeps every turn
PILOT = 20_000  # whole games, at least, for the starting odds and the mean length


@dataclass(frozen=True, repr=False)
class Profile:
    """The swings of many games. Each number has a 95% `.interval`.

    `total` is the mean sum of a game's squared swings, and `uncorrected` is the same with the rollouts'
    noise left in. `size` is the root mean square of a swing, each weighted by its share of that total.
    `settled[t]` is the share of the result's variance that is settled once the two have had t turns in all.
    """

    total: Estimate
    uncorrected: Estimate
    size: Estimate
    settled: tuple[Estimate, ...]
    seed: int

    def __repr__(self) -> str:
        return (
            f"<Profile, seed {self.seed}: squared swings total {self.total:.3f} ± {self.total.margin:.3f}, "
            f"swing size {self.size:.3f} ± {self.size.margin:.3f}>"
        )


def settled(
    strategies: Strategies,
    games: int = 10_000,
    *,
    after: int | None = None,
    rollouts: int = 16,
    seed: int | None = None,
    kingdom: DeckLike = (),
    start: Position | Moment | None = None,
) -> Estimate:
    """The share of the result's variance that is settled at half-time, with a 95% `.interval`.

    That is the correlation between a game's result and that of a replay from its half-time position.
    Half-time is half the mean game's length; `after` gives a number of turns instead, counting both players'.
    The strategies sit in the order given; `seed`, `kingdom` and `start` are as for `dm.simulate`.

    >>> money = "Province; Gold; Silver"
    >>> early, late = (dm.swings.settled([money, money], games=500, after=n, seed=1) for n in (8, 24))
    >>> 0 < early < late < 1
    True
    """
    after = None if after is None else whole(after, "after", 1, 2 * MOST_TURNS)
    games, rollouts = whole(games, "games", 2, MOST_FOLLOWED), whole(rollouts, "rollouts", 2, MOST_ROLLOUTS)
    pilot = _pilot(strategies, games, seed, kingdom, start)
    roller, time = Roller(pilot.match), after or pilot.turns_in_all / pilot.games / 2
    stops = (time + (np.arange(games) + 0.5) / games).astype(int)  # the turns beside `time`, in proportion
    counts = np.zeros((games, 2), np.int64)
    with progress.bar(total=games, label="Rolling out", unit=" games") as bar:
        for game, stop in enumerate(stops.tolist()):
            if list(islice(roller.turns(), stop)):
                counts[game] = roller.roll(rollouts)
            bar.update()
    return _share(_moved(counts, rollouts, pilot) * (stops > 0), pilot)


def profile(
    strategies: Strategies,
    games: int = 1_000,
    *,
    rollouts: int = 32,
    seed: int | None = None,
    kingdom: DeckLike = (),
    start: Position | Moment | None = None,
) -> Profile:
    """Follow whole games between two strategies, with `rollouts` from the position after every turn.

    The strategies sit in the order given; `seed`, `kingdom` and `start` are as for `dm.simulate`.

    >>> money = "Province; Gold; Silver"
    >>> swings = dm.swings.profile([money, money], games=100, seed=1)
    >>> swings.total < 0.25 < swings.uncorrected
    True
    """
    games, rollouts = whole(games, "games", 2, MOST_KEPT), whole(rollouts, "rollouts", 4, MOST_ROLLOUTS)
    pilot = _pilot(strategies, games, seed, kingdom, start)
    roller, paths = Roller(pilot.match), []
    with progress.bar(total=games, label="Rolling out", unit=" games") as bar:
        for _ in range(games):
            paths.append([roller.roll(rollouts) for _ in roller.turns()])
            bar.update()
    longest = max(map(len, paths))
    counts = np.array([path + path[-1:] * (longest - len(path)) for path in paths])  # a result stays put
    odds = float(pilot.match_points[0])
    powers = [np.c_[np.full(games, odds**k), power(counts, rollouts, k)] for k in range(5)]
    squares, fourths = (_swing_powers(powers, k).sum(axis=1) for k in (2, 4))
    return Profile(
        total=_mean(squares),
        uncorrected=_mean((np.diff(powers[1]) ** 2).sum(axis=1)),
        size=_root_ratio(fourths, squares),
        settled=(_estimate(0, 0), *(_share(moved, pilot) for moved in _moved(counts, rollouts, pilot).T)),
        seed=pilot.seed,
    )


def _pilot(
    strategies: Strategies, games: int, seed: int | None, kingdom: DeckLike, start: Position | Moment | None
) -> Simulation:
    named = by_name(strategies)
    if len(named) != 2:
        raise ValueError(f"swings are measured between two strategies, not {len(named)}")
    for count in (100, max(PILOT, games)):  # a few first, since endless games are slow
        pilot = simulate(named, count, seed=seed, seats="fixed", kingdom=kingdom, start=start)
        require_finished(pilot.unfinished)
    if 1 in (*pilot.wins, pilot.ties):
        raise ValueError(
            f"all {pilot.games:,} trial games had the same result, so there is no luck to measure"
        )
    return pilot


def _moved(counts: NDArray[np.int64], rollouts: int, pilot: Simulation) -> Floats:
    """The squared distance of each position's odds from the starting odds."""
    odds = pilot.match_points[0]
    return power(counts, rollouts, 2) - 2 * odds * power(counts, rollouts, 1) + odds**2


def _swing_powers(powers: list[Floats], k: int) -> Floats:
    """The k-th power of each swing, by the binomial theorem: its two ends have independent rollouts."""
    return np.sum(
        [math.comb(k, j) * (-1) ** j * powers[k - j][:, 1:] * powers[j][:, :-1] for j in range(k + 1)], axis=0
    )


def _share(moved: Floats, pilot: Simulation) -> Estimate:
    """A mean as a share of the result's variance, whose own error is counted in."""
    chances = np.array([pilot.wins[0], pilot.ties, pilot.wins[1]])
    squares = (np.array([1, 0.5, 0]) - pilot.match_points[0]) ** 2
    variance = Estimate.mean(pilot.games * chances @ squares, pilot.games * chances @ squares**2, pilot.games)
    mean = _mean(moved)
    share = mean / variance
    return _estimate(share, math.hypot(mean.error, share * variance.error) / variance)


def _root_ratio(tops: Floats, bottoms: Floats) -> Estimate:
    """The square root of a ratio of means, with its error by the delta method. Not a number if noise wins."""
    if tops.mean() <= 0 or bottoms.mean() <= 0:
        return _estimate(math.nan, math.inf)
    ratio = tops.mean() / bottoms.mean()
    return _estimate(ratio**0.5, _mean(tops - ratio * bottoms).error / bottoms.mean() / (2 * ratio**0.5))


def _mean(values: Floats) -> Estimate:
    return Estimate.mean(values.sum(), (values**2).sum(), len(values))


def _estimate(value: float, error: float) -> Estimate:
    estimate = Estimate(value)
    estimate.error = float(error)
    return estimate
