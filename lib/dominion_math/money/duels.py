"""Two players race for the eight Provinces. Neither looks at the other, so each is a chain of its own."""

import warnings
from dataclasses import dataclass

import numpy as np

from dominion_math.cards import COPPER, GOLD, PROVINCE, SILVER
from dominion_math.decks import STARTING_DECK
from dominion_math.money.buyer import CARDS, MOST_PROVINCES, Buyer, deck_of
from dominion_math.money.chain import Chain
from dominion_math.money.hands import Floats
from dominion_math.money.solitaire import TOLERANCE, checked_tolerance
from dominion_math.money.stuck import CHECKPOINTS, dead_end, scout
from dominion_math.strategy import Strategy
from dominion_math.strategy.expression import Quantity, variables
from dominion_math.strategy.rules import NEVER
from dominion_math.support import progress

TREASURES = (COPPER, SILVER, GOLD)
SCORE = CARDS.index(PROVINCE)
NOTICEABLE = 1e-4  # a larger error than this earns a warning
OFF_LIMITS = {
    Quantity.LEFT: "the Supply",
    Quantity.EMPTY_PILES: "the Supply",
    Quantity.GAINS_TO_END: "the Supply",
    Quantity.OPPONENTS_OWN: "the opponent",
    Quantity.OPPONENT_POINTS: "the opponent",
}


@dataclass(frozen=True, repr=False)
class Duel:
    """Each player's chance of an outright win, in seat order, and of a tie. All are within `error`."""

    wins: tuple[float, float]
    ties: float
    error: float

    def __repr__(self) -> str:
        error = f", each ± {self.error:.2g}" if self.error > 5e-7 else ""
        return f"<Duel: first wins {self.wins[0]:.4%}, second {self.wins[1]:.4%}, tie {self.ties:.4%}{error}>"


def duel(first: Strategy | str, second: Strategy | str, *, tolerance: float = TOLERANCE) -> Duel:
    """The chances in a two-player game, with no sampling. Equal points go to the player with fewer turns.

    Both strategies must buy only Treasures and Provinces, and look at neither the Supply nor the opponent.
    The Provinces are shared, but each player is given a full set of Treasure piles. That matters only in
    games where the two together buy a whole pile; `error` bounds the chance of those, plus what was dropped.

    >>> dm.money.duel("Province; Gold; Silver", "Province; Gold; Silver", tolerance=1e-8)
    <Duel: first wins 24.3438%, second 42.3884%, tie 33.2678%>
    """
    tolerance = checked_tolerance(tolerance)
    players = [_Player(first, "first", tolerance / 4), _Player(second, "second", tolerance / 4)]
    _refuse_stalemate(players)
    wins, ties, playing, crowded = [0.0, 0.0], 0.0, 1.0, 0.0
    with progress.bar(label="Following every shuffle", unit=" turns") as bar:
        while playing > tolerance / 2:
            for seat, (mover, other) in enumerate([players, players[::-1]]):
                arrivals, theirs = mover.move(), other.scores
                for mine in range(1, MOST_PROVINCES + 1):
                    ends = arrivals[mine] * theirs[MOST_PROVINCES - mine]
                    if 2 * mine == MOST_PROVINCES and seat == 1:
                        ties += ends
                    else:
                        wins[seat if 2 * mine > MOST_PROVINCES else 1 - seat] += ends
                playing = mover.scores[:MOST_PROVINCES] @ theirs.cumsum()[MOST_PROVINCES - 1 :: -1]
                crowded += _chance_of_an_empty_pile(mover, other)
            _refuse_stalemate(players)
            bar.update()
    error = min(1.0, float(crowded + playing + 2 * sum(player.chain.dropped for player in players)))
    if crowded > NOTICEABLE:
        warnings.warn(
            f"these players may empty a Treasure pile between them, so the chances may be off by up to "
            f"{error:.2g}; dm.simulate shares the piles",
            stacklevel=2,
        )
    return Duel((float(wins[0]), float(wins[1])), float(ties), error)


class _Player:
    """One seat's chain. `scores[a]` is the chance that it owns `a` Provinces now."""

    def __init__(self, strategy: Strategy | str, seat: str, tolerance: float) -> None:
        buyer = Buyer(_checked(strategy, seat), STARTING_DECK, players=2)
        self.chain = Chain(buyer, MOST_PROVINCES, tolerance, relaxed=tolerance)
        self.stuck = scout(buyer, MOST_PROVINCES)
        self.scores = np.eye(MOST_PROVINCES + 1)[0]

    def move(self) -> Floats:
        """Play a turn, and return the chance that Province number `a` is bought on it."""
        chain, before = self.chain, self.scores
        chain.step()
        chain.take_finished()
        if chain.turn in CHECKPOINTS:
            found = dead_end(chain.buyer, chain.decks, chain.seen.sum(axis=1), chain.turn + 1)
            if found is not None and (self.stuck is None or found[SCORE] < self.stuck[SCORE]):
                self.stuck = found
        self.scores = np.bincount(chain.decks[:, SCORE], chain.chances, len(before))
        return np.append(0, (before - self.scores).cumsum()[:-1].clip(min=0))

    def bought(self, index: int) -> Floats:
        """The chance of owning `a` Provinces and having bought `n` of one Treasure, by `a` and `n`."""
        decks, buyer = self.chain.decks - self.chain.buyer.start, self.chain.buyer
        table = np.zeros((MOST_PROVINCES, buyer.full[index] - buyer.start[index] + 1))
        np.add.at(table, (decks[:, SCORE], decks[:, index]), self.chain.chances)
        return table


def _chance_of_an_empty_pile(one: _Player, other: _Player) -> float:
    """A bound on the chance that the game is still on, and that the two have bought a whole Treasure pile."""
    chance = 0.0
    for treasure in TREASURES:
        mine, theirs = (player.bought(CARDS.index(treasure)) for player in (one, other))
        chance += (mine * theirs.cumsum(axis=0)[::-1, ::-1].cumsum(axis=1)).sum()
    return chance


def _refuse_stalemate(players: list[_Player]) -> None:
    one, other = (player.stuck for player in players)
    if one is not None and other is not None and one[SCORE] + other[SCORE] < MOST_PROVINCES:
        raise ValueError(
            f"these strategies may never empty the Provinces: the first can get stuck with {deck_of(one)}, "
            f"and the second with {deck_of(other)}"
        )


def _checked(text: Strategy | str, seat: str) -> Strategy:
    try:
        strategy = Strategy(text)
    except ValueError as error:
        raise ValueError(f"in the {seat} strategy, {error}") from None
    faults = [(f"option {option}", "looks at the Supply and the opponent") for option in strategy.options]
    for rule in strategy.buy_rules:
        if rule.card not in (*TREASURES, PROVINCE) and rule.condition != NEVER:
            faults.append((str(rule), f"buys {rule.card}"))
        looks = (variable.quantity for variable in variables(rule.condition))
        faults += [(str(rule), f"looks at {OFF_LIMITS[look]}") for look in looks if look in OFF_LIMITS]
    if faults:
        line, fault = faults[0]
        raise ValueError(
            f"the {seat} strategy's rule {line!r} {fault}. A duel is for strategies that buy only "
            "Copper, Silver, Gold and Province and mind their own deck; dm.simulate plays any others"
        )
    return strategy
