"""Cards from Intrigue."""

from dominion_math import steps as s
from dominion_math.cards.kind import make

CARDS = [
    make(
        "Baron",
        4,
        "Action",
        s.buys(1),
        s.discard(up_to=1, only="Estate"),
        s.when(s.MOVED, s.coins(4), otherwise=s.gain("Estate")),
    ),
    make("Coppersmith", 4, "Action", s.bonus("Copper", 1)),
    make("Duke", 5, "Victory", points=s.owned("Duchy")),
    make(
        "Ironworks",
        4,
        "Action",
        s.gain(up_to=4),
        s.when(s.that("Action"), s.actions(1)),
        s.when(s.that("Treasure"), s.coins(1)),
        s.when(s.that("Victory"), s.draw(1)),
    ),
    make(
        "Lurker",
        2,
        "Action",
        s.actions(1),
        s.either(s.trash(1, source="supply", only="Action"), s.gain("Action", source="trash")),
    ),
    make("Masquerade", 3, "Action", s.draw(2), s.pass_left(), s.trash(up_to=1)),
    make(
        "Mining Village",
        4,
        "Action",
        s.draw(1),
        s.actions(2),
        s.trash(up_to=1, source="play"),
        s.when(s.MOVED, s.coins(2)),
    ),
]
