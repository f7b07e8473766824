"""Cards from Seaside."""

from dominion_math import steps as s
from dominion_math.cards.kind import make
from dominion_math.cards.sets.base import CANTRIP, DISCARD_REST

_SHOWN = s.cards(like="chosen")

CARDS = [
    make(
        "Ambassador",
        3,
        "Action Attack",
        s.choose(source="hand"),
        s.when(s.that(s.cards(like="supply")), s.move("hand", "supply", up_to=2, only=_SHOWN)),
        s.attack(s.gain(_SHOWN)),
    ),
    make("Caravan", 4, "Action Duration", CANTRIP, s.next_turn(s.draw(1))),
    make("Cutpurse", 4, "Action Attack", s.coins(2), s.attack(s.discard(1, only="Copper"))),
    make(
        "Fishing Village",
        3,
        "Action Duration",
        s.actions(2),
        s.coins(1),
        s.next_turn(s.actions(1), s.coins(1)),
    ),
    make("Haven", 2, "Action Duration", CANTRIP, s.move("hand", "aside", 1), s.when(s.MOVED, s.next_turn())),
    make(
        "Pirate Ship",
        4,
        "Action Attack",
        s.either(
            [
                s.attack(
                    s.reveal(2), s.trash(1, source="revealed", only="Treasure", by="attacker"), DISCARD_REST
                ),
                s.when(s.TRASHED, s.tokens(1)),
            ],
            s.coins(s.TOKENS),
        ),
    ),
    make("Sea Hag", 4, "Action Attack", s.attack(s.reveal(1), DISCARD_REST, s.gain("Curse", to="deck"))),
    make(
        "Treasure Map",
        4,
        "Action",
        s.trash(source="play"),
        s.when(
            s.MOVED,
            s.trash(1, only="Treasure Map"),
            s.when(s.MOVED, [s.gain("Gold", to="deck")] * 4),
            otherwise=s.trash(1, only="Treasure Map"),
        ),
    ),
    make("Warehouse", 3, "Action", s.draw(3), s.actions(1), s.discard(3)),
    make("Wharf", 5, "Action Duration", s.draw(2), s.buys(1), s.next_turn(s.draw(2), s.buys(1))),
]
