"""What a game may not pass: how the engine stops at a limit, and how that is told."""

from collections.abc import Iterable

from dominion_math.engine.state import (
    MOST_BONUS,
    MOST_COUNT,
    MOST_EVENTS,
    MOST_FRAMES,
    MOST_LATER,
    MOST_STEPS,
    Limit,
    Phase,
    Record,
)
from dominion_math.support.compiled import compiled, inlined

SIGNS_OF_NO_END = (Limit.STEPS, Limit.FRAMES)  # these leave a game unfinished; any other is an error

_WORDS = {
    Limit.STEPS: f"{MOST_STEPS:,} steps in one turn",
    Limit.FRAMES: f"{MOST_FRAMES - 1} cards resolving inside one another",
    Limit.LATER: f"{MOST_LATER} different effects, such as Durations', waiting for one player",
    Limit.COUNT: f"{MOST_COUNT:,} Actions, Buys, coins, point tokens or Coffers",
    Limit.BONUS: f"{MOST_BONUS:,} bonus coins for one Treasure",
    Limit.EVENTS: f"{MOST_EVENTS:,} events in the log of one turn",
}


@compiled
def halt(g: Record, limit: int) -> None:
    """Stop the game before its next step. The first limit passed is the one recorded."""
    if g.turn.phase != Phase.STUCK:
        g.turn.phase, g.limit = Phase.STUCK, limit


@inlined
def counted(g: Record, n: int) -> int:
    """A counter's new value. One too large halts the game."""
    if n > MOST_COUNT:
        halt(g, Limit.COUNT)
    return n


def told(limit: Limit) -> str:
    return f"the limit of {_WORDS[limit]}"


def refusal(limit: Limit) -> ValueError:
    return ValueError(f"a turn with these cards passes {told(limit)}")


def check(games: Iterable[int]) -> None:
    """Given the number of games that each limit stopped, refuse any that might have ended without it."""
    for limit, n in zip(Limit, games, strict=True):
        if n and limit not in SIGNS_OF_NO_END:
            raise refusal(limit)
