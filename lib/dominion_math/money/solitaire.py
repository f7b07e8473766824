"""How long one player takes to reach a number of Provinces, and with what deck."""

from collections import defaultdict
from collections.abc import Iterator
from numbers import Real

from dominion_math.decks import STARTING_DECK, Deck, DeckLike
from dominion_math.distribution import Distribution
from dominion_math.money.buyer import CARDS, MOST_PROVINCES, PROVINCE, Buyer, deck_of
from dominion_math.money.chain import Chain
from dominion_math.money.hands import Floats, Ints
from dominion_math.money.stuck import CHECKPOINTS, dead_end, scout
from dominion_math.strategy import Strategy
from dominion_math.support import progress
from dominion_math.support.checks import whole

TOLERANCE, RELAXED = 1e-12, 1e-6
MOST_MEDIAN = 2_000  # half of all games must be over by this turn


def turns_to(
    strategy: Strategy | str,
    provinces: int = 4,
    deck: DeckLike = STARTING_DECK,
    *,
    tolerance: float | None = None,
) -> Distribution:
    """The distribution of the turn on which a lone player first owns `provinces` Provinces. No sampling.

    The strategy and the deck may use the seven basic cards. The rarest positions are dropped, and their
    total chance, at most `tolerance`, is the result's `missing`. Each chance is low by at most that much.
    By default the tolerance is 1e-12, relaxed to 1e-6 in a game with millions of positions at once.

    >>> turns = dm.money.turns_to("Province; Gold; Silver")
    >>> round(turns.mean, 6), round(turns[17], 4), turns.missing < 1e-12
    (16.800459, 0.2197, True)
    """
    chain = start(strategy, provinces, deck, tolerance)
    chances = {turn: chances.sum() for turn, (_, chances) in enumerate(play(chain))}
    return Distribution(chances, "turns", missing=float(chain.dropped + chain.chances.sum()))


def final_decks(
    strategy: Strategy | str,
    provinces: int = 4,
    deck: DeckLike = STARTING_DECK,
    *,
    tolerance: float | None = None,
) -> dict[Deck, float]:
    """The chance of each deck that the game of `turns_to` can end with, likeliest first.

    >>> decks = dm.money.final_decks("Province; Gold; Silver")
    >>> round(sum(chance * deck["Gold"] for deck, chance in decks.items()), 4)
    5.2804
    """
    total: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for decks, chances in play(start(strategy, provinces, deck, tolerance)):
        for owned, chance in zip(decks.tolist(), chances.tolist(), strict=True):
            total[tuple(owned)] += chance
    ranked = sorted(total, key=total.__getitem__, reverse=True)
    return {Deck(dict(zip(CARDS, owned, strict=True))): total[owned] for owned in ranked}


def start(strategy: Strategy | str, provinces: int, deck: DeckLike, tolerance: float | None) -> Chain:
    """The chain before its first turn, once the inputs have been checked."""
    provinces = whole(provinces, "provinces", 1, MOST_PROVINCES)
    tolerances = (TOLERANCE, RELAXED) if tolerance is None else (checked_tolerance(tolerance),) * 2
    buyer = Buyer(strategy, deck)
    if buyer.start[PROVINCE] < provinces:
        if all(rule.card != CARDS[PROVINCE] for rule in buyer.rules):
            raise ValueError("this strategy can never finish: it has no rule that buys a Province")
        _refuse(scout(buyer, provinces), provinces)
    return Chain(buyer, provinces, *tolerances)


def checked_tolerance(tolerance: float) -> float:
    if not isinstance(tolerance, Real) or not 1e-15 <= tolerance <= 1e-3:
        raise ValueError(f"tolerance must be a number from 1e-15 to 0.001, not {tolerance!r}")
    return float(tolerance)


def play(chain: Chain) -> Iterator[tuple[Ints, Floats]]:
    """The decks that reach the goal on each turn from turn 0, and their chances."""
    yield chain.take_finished()
    with progress.bar(label="Following every shuffle", unit=" turns") as bar:
        while (playing := chain.chances.sum()) + chain.dropped > chain.tolerance:
            if chain.turn in CHECKPOINTS:
                _refuse(
                    dead_end(chain.buyer, chain.decks, chain.seen.sum(1), chain.turn + 1), chain.provinces
                )
            if chain.turn == MOST_MEDIAN and playing > 0.5:
                raise ValueError(
                    f"this strategy is too slow: most games outlast the limit of {MOST_MEDIAN:,} turns"
                )
            chain.step()
            bar.update()
            yield chain.take_finished()


def _refuse(stuck: Ints | None, provinces: int) -> None:
    if stuck is not None:
        raise ValueError(
            f"this strategy may never finish: it can get stuck with {deck_of(stuck)}, "
            f"buying nothing more and so never owning {provinces} Province{'s' * (provinces > 1)}"
        )
