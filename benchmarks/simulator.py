"""Time `simulate` against pyminion on the same match-ups. Run: python benchmarks/simulator.py

Each rate is games per CPU-second on one thread, the best of several runs taken in turn. As installed,
pyminion makes log records and throws them away; it is also timed with that turned off.
"""

import logging
import os
import subprocess
import sys
import tempfile
import time

import dominion_math as dm
from dominion_math.support.parallel import thread_count
from pyminion.bots.bot import Bot
from pyminion.bots.optimized_bot import OptimizedBotDecider
from pyminion.expansions.base import base_set, gold, market, province, silver, smithy, village, witch
from pyminion.game import Game
from pyminion.simulator import Simulator

ROUNDS = 12
MATCH_UPS = {  # buy rules as (card, most copies), and the order of play
    "Big Money": ([(province, None), (gold, None), (silver, None)], []),
    "Smithy": ([(province, None), (gold, None), (smithy, 1), (silver, None)], [smithy]),
    "Witch": ([(province, None), (witch, 2), (gold, None), (silver, None)], [witch]),
    "Engine": (
        [(province, None), (gold, 2), (market, 4), (silver, 1), (smithy, 3), (village, 5)],
        [village, market, smithy],
    ),
}


class Decider(OptimizedBotDecider):
    def __init__(self, buys, plays):
        self.buys, self.plays = buys, plays

    def action_priority(self, player, game):
        return iter(self.plays)

    def buy_priority(self, player, game):
        for card, most in self.buys:
            if card.get_cost(player, game) <= player.state.money and (
                not most or player.get_card_count(card) < most
            ):
                yield card


def text(buys):
    return "\n".join(card.name + (f" if owned({card.name}) < {most}" if most else "") for card, most in buys)


def theirs(buys, plays, games, level):
    logging.getLogger().setLevel(level)
    players = [Bot(Decider(buys, plays), name) for name in "AB"]
    Simulator(Game(players, [base_set], plays or None, log_stdout=False), games).run()


def ours(buys, games, threads=1):
    dm.simulate([text(buys)] * 2, games, seed=1, threads=threads)


def seconds(work, *arguments, clock=time.process_time):
    start = clock()
    work(*arguments)
    return clock() - start


def first_compilation():
    program = "import time, dominion_math as dm; dm.simulate('Silver', 1); print(time.process_time())"
    with tempfile.TemporaryDirectory() as cache:
        for label in ("First compilation", "From the cache"):
            output = subprocess.check_output(
                [sys.executable, "-c", program], env=os.environ | {"NUMBA_CACHE_DIR": cache}
            )
            print(f"{label}: {float(output):.1f} s")


def main():
    ours(MATCH_UPS["Smithy"][0], 1)
    print(f"{'Mirror':<10} {'ours':>9} {'pyminion':>9} {'ratio':>6} {'logging off':>12} {'ratio':>6}")
    for name, (buys, plays) in MATCH_UPS.items():
        many, few = (20_000, 30) if name == "Engine" else (100_000, 60)
        rounds = [
            (
                many / seconds(ours, buys, many),
                few / seconds(theirs, buys, plays, few, logging.INFO),
                few / seconds(theirs, buys, plays, few, logging.WARNING),
            )
            for _ in range(ROUNDS)
        ]
        fast, slow, quiet = map(max, zip(*rounds, strict=True))
        ratios = f"{slow:>9,.0f} {fast / slow:>6,.0f} {quiet:>12,.0f} {fast / quiet:>6,.0f}"
        print(f"{name:<10} {fast:>9,.0f} {ratios}")
    buys = MATCH_UPS["Big Money"][0]
    times = {n: seconds(ours, buys, 2_000_000, n, clock=time.perf_counter) for n in {1, thread_count(None)}}
    for threads, wall in sorted(times.items()):
        print(f"{threads} threads: {times[1] / wall:.2f} times one thread, by the wall clock")
    first_compilation()


if __name__ == "__main__":
    main()
