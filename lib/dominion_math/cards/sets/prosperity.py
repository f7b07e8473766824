"""Cards from Prosperity."""

from dominion_math import steps as s
from dominion_math.cards.kind import dated, make
from dominion_math.cards.sets.base import CANTRIP, DISCARD_REST

CARDS = [
    make("Platinum", 9, "Treasure", s.coins(5), pile=12),
    make("Colony", 11, "Victory", points=10),
    make(
        "Bishop",
        4,
        "Action",
        s.coins(1),
        s.points(1),
        s.trash(1),
        s.points(s.COST // 2),
        s.others(s.trash(up_to=1)),
    ),
    make("Grand Market", 6, "Action", CANTRIP, s.buys(1), s.coins(2), barred_by="Copper"),
    make("King's Court", 7, "Action", s.play(times=3)),
    make(
        "Loan",
        3,
        "Treasure",
        s.coins(1),
        s.dig(s.that("Treasure")),
        s.trash(up_to=1, source="revealed", only="Treasure"),
        DISCARD_REST,
    ),
    make("Monument", 4, "Action", s.coins(2), s.points(1)),
    make(
        "Mountebank",
        5,
        "Action Attack",
        s.coins(2),
        s.attack(s.discard(up_to=1, only="Curse"), s.unless(s.MOVED, s.gain("Curse"), s.gain("Copper"))),
    ),
    make("Peddler", 8, "Action", CANTRIP, s.coins(1), discount=2 * s.in_play("Action")),
    dated(
        make("Quarry", 4, "Treasure", s.coins(1), s.cheaper(2, "Action", during="in play")),
        make("Quarry", 4, "Treasure", s.coins(1), s.cheaper(2, "Action"), since=2022),
    ),
    make(
        "Watchtower",
        3,
        "Action Reaction",
        s.draw(6 - s.in_hand()),
        s.on("gain", s.either(s.trash(source="it"), s.topdeck(source="it")), during="in hand", optional=True),
    ),
]
