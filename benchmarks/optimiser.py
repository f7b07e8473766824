"""Search several boards, and play each winner against published bots.

Run: python benchmarks/optimiser.py [--bots DomBots.xml] [--games 1000000] [BOARD ...]
"""

from argparse import ArgumentParser
from time import process_time

import dominion_math as dm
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


def report(board: str, games: int, bots: dict[str, dm.Strategy]) -> None:
    """Print the winner on a board, the cost of finding it, and its three worst scores on a fresh seed."""
    began = process_time()
    found = dm.optimise(board, games, seed=1, threads=1)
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
    arguments = parser.parse_args()
    bots = dict(dm.read_geronimoo(arguments.bots)) if arguments.bots else {"Big Money": dm.Strategy(MONEY)}
    dm.simulate([MONEY, MONEY], 1)  # load the engine
    for board in arguments.boards:
        report(board, arguments.games, bots)


if __name__ == "__main__":
    main()
