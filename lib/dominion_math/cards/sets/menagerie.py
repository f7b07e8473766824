"""Cards from Menagerie."""

from dominion_math import steps as s
from dominion_math.cards.kind import make

_HORSE = [s.draw(2), s.actions(1), s.move("play", "supply")]

CARDS = [
    make(
        "Cavalry",
        4,
        "Action",
        [s.gain("Horse")] * 2,
        on_gain=[s.draw(2), s.buys(1), s.back_to_action_phase()],
        since=2020,
    ),
    make("Horse", 3, "Action", _HORSE, pile=30, in_supply=False, since=2020),
    make("Way of the Horse", 0, "Way", _HORSE, since=2020),
]
