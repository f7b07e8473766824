"""A DominionSim <player> as a strategy, a start state, and a list of what is not followed."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from dominion_math.cards import COLONY, Card, card
from dominion_math.decks import Deck, entries
from dominion_math.geronimoo.conditions import cards_counted, condition_text
from dominion_math.geronimoo.markup import unread
from dominion_math.positions import Seat
from dominion_math.strategy import Strategy
from dominion_math.supply import piles
from dominion_math.support.checks import fold

_PLAY_TAGS = {fold(tag) for tag in ("ShuffleOverhand", "RiffleShuffle", "SilverHater")}


def translate(name: str, player: Element) -> tuple[Strategy, Seat | None, tuple[str, ...]]:
    """A bot's strategy, its start state, and what was ignored."""
    if player.tag != "player":
        raise ValueError(f"is a <{player.tag}>, not a <player>")
    strays = list(unread(player))
    cards, missing = _look_up(_card_names(player))
    if missing:
        raise ValueError(f"needs {', '.join(missing)}")
    board, absent = _look_up(name for part in player.findall("board") for name in _listed(part))
    supply = piles([*cards, *board])
    lines = []
    for number, buy in enumerate(player.findall("buy"), 1):
        try:
            conditions = " and ".join(condition_text(part, supply) for part in buy.findall("condition"))
            lines.append(f"{card(buy.get('name', ''))}" + (conditions and f" if {conditions}"))
        except ValueError as error:
            raise ValueError(f"buy rule {number}: {error}") from None
    if not lines:
        raise ValueError("has no <buy> rules")
    tags = {fold(tag.get("name", "")): tag.get("name") for tag in player.findall("type")}
    lines += [f"kingdom {one}" for one in board]
    lines += ["option avoid losing buy", *["option penultimate province"] * (fold("AppliesPPR") in tags)]
    strategy = Strategy("\n".join(lines), name)

    notes = [
        f"the play hint {hint} for {card(buy.get('name', ''))}"
        for buy in player.findall("buy")
        if fold(hint := buy.get("strategy", "").strip()) not in ("", "standard")
    ]
    notes += [f"the tag {tag}" for folded, tag in tags.items() if folded in _PLAY_TAGS]
    notes += [f"the unknown card {one} on its board" for one in absent]
    if any(fold(part.get("Shelters", "")) == "true" for part in player.findall("board")):
        notes.append("Shelters")
    if COLONY in supply and COLONY not in [*board, *(rule.card for rule in strategy.rules)]:
        notes.append("that it asks for no Colonies: here, naming Platinum or Colony adds both piles")
    start = _start(player)
    if start:
        notes.append("its start state, which is kept in .starts with the draw pile shuffled")
    return strategy, start, tuple(dict.fromkeys(notes + strays))


def _card_names(player: Element) -> Iterator[str]:
    """Every card that a bot's rules, conditions and start state name."""
    for buy in player.findall("buy"):
        yield buy.get("name", "")
        for condition in buy.findall("condition"):
            yield from cards_counted(condition)
    for zone in player.iterfind("start_state/*"):
        yield from _listed(zone)


def _listed(element: Element) -> list[str]:
    """The names in a list of cards, without their counts."""
    return [str(name) for name, _ in entries([element.get("contents", ""), element.get("bane", "")])]


def _look_up(names: Iterable[str]) -> tuple[list[Card], list[str]]:
    """The cards that we have, and the names of the rest."""
    found, missing = [], []
    for name in filter(None, dict.fromkeys(map(str.strip, names))):
        try:
            found.append(card(name))
        except ValueError:
            missing.append(name.replace("_", " ").replace("$", "'"))
    return list(dict.fromkeys(found)), missing


def _start(player: Element) -> Seat | None:
    zones = {zone.tag: Deck(zone.get("contents", "")) for zone in player.iterfind("start_state/*")}
    if not any(zones.values()):
        return None
    return Seat(zones.get("drawdeck", ""), hand=zones.get("hand") or None, discard=zones.get("discard", ""))
