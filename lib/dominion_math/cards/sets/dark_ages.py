"""Cards from Dark Ages."""

from dominion_math import steps as s
from dominion_math.cards.kind import make
from dominion_math.cards.sets.base import DISCARD_REST, PUT_BACK
from dominion_math.steps.step import Steps

_RUINS: dict[str, Steps] = {
    "Abandoned Mine": s.coins(1),
    "Ruined Library": s.draw(1),
    "Ruined Market": s.buys(1),
    "Ruined Village": s.actions(1),
    "Survivors": [
        s.reveal(2),
        s.discard(up_to=1, source="revealed"),
        s.when(s.MOVED, DISCARD_REST, otherwise=PUT_BACK),
    ],
}
_MIDDLING = s.cards(least=3, most=6)

CARDS = [
    make(
        "Cultist",
        5,
        "Action Attack",
        s.draw(2),
        s.attack(s.gain("Ruins")),
        s.play("Cultist"),
        on_trash=s.draw(3),
    ),
    make("Fortress", 4, "Action", s.draw(1), s.actions(2), on_trash=s.move("it", "hand")),
    make(
        "Graverobber",
        5,
        "Action",
        s.either(
            s.gain(_MIDDLING, source="trash", to="deck"),
            [s.trash(1, only="Action"), s.when(s.MOVED, s.gain(up_to=s.COST + 3))],
        ),
    ),
    make(
        "Hermit",
        3,
        "Action",
        s.trash(up_to=1, source="discard", but="Treasure"),
        s.unless(s.MOVED, s.trash(up_to=1, but="Treasure")),
        s.gain(up_to=3),
        s.after_buying(s.unless(s.GAINED_BUYING, s.exchange("Madman"))),
    ),
    make(
        "Rogue",
        5,
        "Action Attack",
        s.coins(2),
        s.when(
            s.in_trash(_MIDDLING),
            s.gain(_MIDDLING, source="trash"),
            otherwise=s.attack(s.reveal(2), s.trash(1, source="revealed", only=_MIDDLING), DISCARD_REST),
        ),
    ),
    make(
        "Madman",
        0,
        "Action",
        s.actions(2),
        s.move("play", "supply"),
        s.when(s.MOVED, s.draw(s.in_hand())),
        in_supply=False,
    ),
    make("Ruins", 0, "Action Ruins", mixed=tuple(_RUINS), shuffled=True),
    *(make(name, 0, "Action Ruins", steps, in_supply=False) for name, steps in _RUINS.items()),
]
