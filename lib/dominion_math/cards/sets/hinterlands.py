"""Cards from Hinterlands."""

from dominion_math import steps as s
from dominion_math.cards.kind import dated, make
from dominion_math.cards.sets.base import CANTRIP, inspect_top
from dominion_math.steps.step import Step, Steps

_TRADER = [s.trash(1), s.repeat(s.COST, s.gain("Silver"))]


def _trade(event: str, *steps: Steps) -> Step:
    return s.on(event, steps, only=s.cards(but="Silver"), during="in hand", optional=True)


CARDS = [
    make("Cache", 5, "Treasure", s.coins(3), on_gain=[s.gain("Copper")] * 2),
    make("Embassy", 5, "Action", s.draw(5), s.discard(3), on_gain=s.others(s.gain("Silver"))),
    dated(
        make("Highway", 5, "Action", CANTRIP, s.cheaper(1, during="in play")),
        make("Highway", 5, "Action", CANTRIP, s.cheaper(1), since=2022),
    ),
    make(
        "Jack of All Trades",
        4,
        "Action",
        s.gain("Silver"),
        inspect_top(),
        s.draw(5 - s.in_hand()),
        s.trash(up_to=1, but="Treasure"),
    ),
    make(
        "Mandarin",
        5,
        "Action",
        s.coins(3),
        s.topdeck(1),
        on_gain=s.topdeck(source="in play", only="Treasure"),
    ),
    dated(
        make("Trader", 4, "Action Reaction", _TRADER, _trade("would gain", s.block(), s.gain("Silver"))),
        make("Trader", 4, "Action Reaction", _TRADER, _trade("gain", s.exchange("Silver", "it")), since=2020),
    ),
]
