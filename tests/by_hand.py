"""Short ways to set out a `dm.Table`, and to say what it should show."""

import dominion_math as dm
from dominion_math.cards import registry
from dominion_math.cards.unknown import CardNames

FILLER = "20 Duchy"


def seat(hand="5 Duchy", draw=FILLER, **more):
    return dm.Seat(draw, hand=hand, **more)


def table(first, *others, kingdom="", rules=2026, auto=True, **position):
    """Each player is a `Seat` or just a hand. There are at least two."""
    seats = [seat(one) if isinstance(one, str) else one for one in (first, *(others or ["5 Duchy"]))]
    return dm.Table(dm.Position(seats, **position), kingdom=kingdom, rules=rules, auto=auto)


def check(at, who=0, **expected):
    """Compare fields of the position, or of one seat."""
    fields = vars(at.position) | vars(at.position.seats[who])
    fields |= {"top": ", ".join(map(str, fields["top"])), "deck": at.position.seats[who].deck}
    found = {name: fields[name] for name in expected}
    wanted = {name: dm.Deck(x) if isinstance(found[name], dm.Deck) else x for name, x in expected.items()}
    assert found == wanted, at
    return at


def left(at, name):
    return dict(at.position.left)[dm.card(name)]


def offered(at, verb):
    """What follows the verb, in each move that begins with it."""
    return {move.removeprefix(f"{verb} ") for move in at.moves if move.startswith(f"{verb} ")}


def next_turn(at):
    """End this turn, and those of the other players."""
    return at.after(["end the turn"] * len(at.position.seats))


def forget_new_cards(monkeypatch):
    """Let the cards that a test defines last only as long as the test."""
    for name, role in {"_CARDS": "card", "_SUBJECTS": "card or type"}.items():
        monkeypatch.setattr(registry, name, CardNames(role, dict(getattr(registry, name).items())))
