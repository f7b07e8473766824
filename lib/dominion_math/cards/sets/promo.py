"""Cards from the promotional packs."""

from dominion_math import steps as s
from dominion_math.cards.kind import make

CARDS = [
    make(
        "Envoy",
        4,
        "Action",
        s.reveal(5),
        s.discard(1, source="revealed", by="left"),
        s.move("revealed", "hand"),
    ),
]
