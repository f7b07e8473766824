"""Search several boards, and play each winner against published bots.

Run: python benchmarks/optimiser.py [--bots DomBots.xml] [--games 1000000] [--seed 1] [BOARD ...]
Or, to see whether it finds engines unaided: python benchmarks/optimiser.py --engines [NAME ...]
"""

from argparse import ArgumentParser
from time import process_time

import dominion_math as dm
from dominion_math.page import winners
from dominion_math.supply import piles

BOARDS = [
    "Smithy, Witch",
    "Gardens, Workshop",
    "Duke, Horse Traders, Jack of All Trades, Wharf",
    "Chapel, Fishing Village, Laboratory, Mountebank, Wharf",
    "Cellar, Market, Militia, Mine, Moat, Remodel, Smithy, Village, Woodcutter, Workshop",
]
MONEY = "Province if money > 18; Duchy if left(Province) <= 4; Estate if left(Province) <= 2; Gold; Silver"
CHECK_GAMES = 20_000

SMITHY = """Province if money > 15; Duchy if left(Province) <= 4; Estate if left(Province) <= 2; Gold
    Smithy if owned(Smithy) < owned(Treasure) / 11; Silver
    option avoid losing buy; option penultimate province"""
ENGINES = {  # a board, the budget, and the score to reach
    "artisan": (
        "Cellar, Merchant, Harbinger, Village, Militia, Throne Room, Moneylender, Council Room, Festival, "
        "Artisan",
        2_000_000,
        0.5,
    ),
    "bandit": (
        "Merchant, Village, Workshop, Moneylender, Smithy, Bandit, Council Room, Festival, Laboratory, "
        "Library",
        2_000_000,
        0.5,
    ),
    "first-game": (
        "Cellar, Market, Merchant, Militia, Mine, Moat, Remodel, Smithy, Village, Workshop",
        400_000,
        0.72,
    ),
}


def report_engine(name: str, seed: int) -> None:
    """Print the winner on a board, and its score on fresh games against a rival that the search never met."""
    board, games, goal = ENGINES[name]
    rival, began = winners("kingdoms").get(f"{name}-search", SMITHY), process_time()  # version 1.0.0's
    found = dm.optimise(board, games, seed=seed, threads=1).strategy
    print(f"{found}\n  {name}, seed {seed}: {games:,} games in {process_time() - began:.0f} CPU-seconds")
    score = dm.simulate([found, rival], CHECK_GAMES, seed=99, threads=1, kingdom=board).match_points[0]
    print(f"  {score:.1%} ± {score.margin:.1%}, where the goal is {goal:.0%}", flush=True)


def report(board: str, games: int, seed: int, bots: dict[str, dm.Strategy]) -> None:
    """Print the winner on a board, the cost of finding it, and its three worst scores on a fresh seed."""
    began = process_time()
    found = dm.optimise(board, games, seed=seed, threads=1)
    searched = process_time()
    dm.simulate([found.strategy] * 2, CHECK_GAMES, seed=2, threads=1, kingdom=board)
    ratio = (searched - began) / found.games / ((process_time() - searched) / CHECK_GAMES)
    scores = {
        name: dm.simulate([found.strategy, bot], CHECK_GAMES, seed=99, threads=1, kingdom=board).match_points[
            0
        ]
        for name, bot in bots.items()
        if set(bot.cards) <= set(piles(dm.Deck(board)))
    }
    print(f"{board}\n{found.strategy}")
    print(f"  {found.games:,} games in {searched - began:.0f} CPU-seconds", end="; ")
    print(f"{ratio:.1f} times the cost of simulating as many with the winner")
    print(f"  worst scores against {len(scores)} bots, with 95% intervals:")
    for name in sorted(scores, key=scores.__getitem__)[:3]:
        print(f"    {scores[name]:.1%} ± {scores[name].margin:.1%}  {name}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=BOARDS, help="each a list of cards, in quotes")
    parser.add_argument("--bots", help="a Geronimoo XML file; without it, the one bot is Big Money")
    parser.add_argument("--games", type=int, default=200_000, help="the budget of each search")
    parser.add_argument("--seed", type=int, default=1, help="of each search")
    parser.add_argument("--engines", nargs="*", choices=ENGINES, help="measure on these boards, or all three")
    arguments = parser.parse_args()
    bots = dict(dm.read_geronimoo(arguments.bots)) if arguments.bots else {"Big Money": dm.Strategy(MONEY)}
    dm.simulate([MONEY, MONEY], 1)  # load the engine
    if arguments.engines is None:
        for board in arguments.boards:
            report(board, arguments.games, arguments.seed, bots)
    else:
        for name in arguments.engines or ENGINES:
            report_engine(name, arguments.seed)


if __name__ == "__main__":
    main()
