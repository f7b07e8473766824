"""Cards from Alchemy."""

from dominion_math import steps as s
from dominion_math.cards.kind import make
from dominion_math.cards.sets.base import inspect_top

CARDS = [
    make("Potion", 4, "Treasure", s.potions(1), pile=16),
    make(
        "Scrying Pool",
        2,
        "Action Attack",
        s.actions(1),
        inspect_top(),
        s.attack(inspect_top(by="attacker")),
        s.dig(s.that(s.cards(but="Action"))),
        s.move("revealed", "hand"),
        potion=1,
    ),
]
