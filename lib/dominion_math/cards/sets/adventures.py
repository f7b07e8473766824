"""Cards from Adventures."""

from dominion_math import steps as s
from dominion_math.cards.kind import dated, make
from dominion_math.cards.sets.base import CANTRIP, DISCARD_REST

_TO_MAT = s.move("play", "mat")

CARDS = [
    make("Ratcatcher", 2, "Action Reserve", CANTRIP, _TO_MAT, s.call("turn start", s.trash(1))),
    make(
        "Raze",
        2,
        "Action",
        s.actions(1),
        s.either(s.trash(source="play"), s.trash(1)),
        s.when(s.MOVED, s.reveal(s.COST), s.move("revealed", "hand", 1), DISCARD_REST),
    ),
    make(
        "Royal Carriage",
        5,
        "Action Reserve",
        s.actions(1),
        _TO_MAT,
        s.call("played", s.play(source="it"), only="Action"),
    ),
    dated(
        make("Bonfire", 3, "Event", s.trash(up_to=2, source="in play")),
        make("Bonfire", 3, "Event", s.trash(up_to=2, source="in play", only="Copper"), since=2022),
    ),
    make(
        "Ferry",
        3,
        "Event",
        s.choose("Action", source="supply", mark=True),
        s.cheaper(2, s.cards("Action", like="marked"), during="always"),
    ),
    make("Travelling Fair", 2, "Event", s.buys(2), s.on("gain", s.topdeck(source="it"), optional=True)),
]
