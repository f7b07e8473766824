"""Cards from Nocturne."""

from dominion_math import steps as s
from dominion_math.cards.kind import make
from dominion_math.cards.sets.base import CANTRIP, inspect_top
from dominion_math.steps.step import Steps

_ZOMBIES: dict[str, Steps] = {
    "Zombie Apprentice": [s.trash(up_to=1, only="Action"), s.when(s.MOVED, s.draw(3), s.actions(1))],
    "Zombie Mason": [
        s.reveal(1),
        s.trash(1, source="revealed"),
        s.when(s.MOVED, s.either(s.gain(up_to=s.COST + 1), [])),
    ],
    "Zombie Spy": [CANTRIP, inspect_top()],
}

CARDS = [
    make(
        "Necromancer",
        4,
        "Action",
        s.play(s.cards(but="Duration"), source="trash"),
        trash_starts=tuple(_ZOMBIES),
    ),
    *(make(name, 3, "Action Zombie", steps, pile=0, in_supply=False) for name, steps in _ZOMBIES.items()),
]
