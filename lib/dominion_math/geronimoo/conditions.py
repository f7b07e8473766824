"""A DominionSim <condition> as strategy text."""

import math
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from dominion_math.cards import SETS, Card, card
from dominion_math.cards.kind import LATER_TYPES, PRINTED_TYPES
from dominion_math.decks import Deck
from dominion_math.strategy.expression import Number
from dominion_math.support.checks import Names, fold

# These count tokens, mats and Events, and are 0 unless the Supply has a card that `_MADE_BY` names.
_ABSENT = """countOnTavernMat countCardsInExile countVillagers countVPon tokensOnDefiledShrine tokensOnBaths
    tokensOnTemple isPlusOneActionTokenSet isPlusOneCardTokenSet isPlusOneBuyTokenSet isPlusOneCoinTokenSet
    isTrashingTokenPlaced isMinus$2TokenSet isEstateTokenPlaced isTravellingFairActive isSwampHagActive
    hasFlag hasBuiltProject hasInvestedAlready hasBoughtRush doesNotSpendCoffers"""
_MADE_BY = {
    "isMinus$2TokenSet": "Ferry",
    "isTravellingFairActive": "Travelling Fair",
    "countOnTavernMat": "Reserve",
}
_OPERANDS: Names[str | None] = Names(
    "operand",
    {
        "constant": "{number}",
        "countCardsInDeck": "owned({card})",
        "countCardsInDeckNoMats": "owned({card})",
        "countCardsInSupply": "left({card})",
        "countCardsInHand": "in_hand({card})",
        "countCardsInPlay": "in_play({card})",
        "countCardsInOpponentsDecks": "opponents_own({card})",
        "countCardTypeInDeck": "{type}",
        "getTotalMoney": "{money}",
        "getTotalMoneyExcludingMats": "{money}",
        "countAvailableMoney": "coins",
        "gainsNeededToEndGame": "gains_to_end",
        "isActionPhase": "1 - buying",
        "countBuysLeft": "buys",
        "actionsLeft": "actions",
        "countVP": "points",
        "countMAXOpponentVP": "max(opponent_points, 0)",
        "countAllCardsInDeck": "cards",
        "countTurns": "turn",
        "countCardsLeftInDrawDeck": "draw_pile + discard_pile",
        "countEmptyPiles": "empty_piles",
        **dict.fromkeys(_ABSENT.split(), "0"),
        **dict.fromkeys(["countCardsLeftInSmallestPile", "countAllCardsInOpponentsDeck"]),
        **dict.fromkeys(["countGainedCards", "hasGained$5"]),
    },
)
_COMPARISONS = Names(
    "comparison",
    {
        "equalTo": "==",
        "smallerThan": "<",
        "smallerOrEqualThan": "<=",
        "greaterThan": ">",
        "greaterOrEqualThan": ">=",
    },
)
_OPERATIONS = Names("operation", {"plus": "+", "minus": "-", "multiplyWith": "*", "divideBy": "/"})

# What DominionSim adds to our count, for each card on which the two differ.
_MORE_MONEY = {
    **{"Moneylender": 1, "Baron": 4, "Quarry": 2, "Tournament": 1, "Princess": 2},
    **{"Bishop": -1, "Horse Traders": -2, "Abandoned Mine": -1},
}
_MORE_TERMINALS = {"Throne Room": -1, "Ironworks": -1, "Trusty Steed": -1}

# DominionSim's own labels, and printed types that count as 0 when no card in the Supply has them.
_LABELS = {
    "Base": ", ".join(map(str, SETS["Basic"])),
    "Village": "Village, Festival, Fishing Village, Mining Village, Madman, Trusty Steed",
    "Cycler": "Cellar, Harbinger, Merchant, Village, Poacher, Laboratory, Market, Sentry, Spy, Caravan, "
    "Grand Market, Haven, Mining Village, Peddler, Tournament, Warehouse, Trusty Steed",
    "Card_Advantage": "Moat, Smithy, Council Room, Laboratory, Library, Witch, Caravan, Cultist, Embassy, "
    "Envoy, Wharf, Madman, Followers, Trusty Steed",
    "Multiplier": "Throne Room",
    "Trasher": "Chapel, Remodel, Bishop, Hermit",
    "TrashForBenefit": "Remodel, Bishop",
    "Junk": "Copper, Estate, Curse, Ruins",
    "Looter": "Cultist",
}
_NO_CARDS = """Reserve Traveller Night Event Project Landmark Way Ally Liaison Knight Shelter Gathering Castle
    Fate Doom Heirloom Boon Hex State Spirit Loot Prophecy Omen Command Shadow Split_Pile Split_Pile_Bottom
    NextTime DominionDevelopment"""
_TYPES = Names(
    "card type", {t: t for t in [*PRINTED_TYPES, "Terminal", "Kingdom", *_LABELS, *_NO_CARDS.split()]}
)


def cards_counted(condition: Element) -> Iterator[str]:
    """The names of the cards that a condition counts."""
    for operand in condition:
        kind = operand.get("type", "")
        if kind in _OPERANDS and "{card}" in (_OPERANDS[kind] or ""):
            yield operand.get("attribute", "")


def condition_text(condition: Element, supply: tuple[Card, ...]) -> str:
    """The condition in our words, for a bot whose game has these piles."""
    first, operator, second = (_child(condition, tag) for tag in ("left", "operator", "right"))
    if fold(first.get("type", "")) == fold("hasBoughtRush"):  # DominionSim ignores this one's comparison
        return "0"
    right = _operand(second, supply)
    if (extra := condition.find("extra_operation")) is not None:
        symbol, number = _OPERATIONS[extra.get("type", "")], _number(extra)
        if (symbol, number) not in (("+", "0"), ("-", "0")):
            right = f"({right}) {symbol} {number}"
    text = f"{_operand(first, supply)} {_COMPARISONS[operator.get('type', '')]} {right}"
    return {"1 - buying == 0": "buying", "1 - buying == 1": "not buying"}.get(text, text)


def _child(condition: Element, tag: str) -> Element:
    if (found := condition.find(tag)) is None:
        raise ValueError(f"a condition has no <{tag}>")
    return found


def _operand(operand: Element, supply: tuple[Card, ...]) -> str:
    kind = operand.get("type", "")
    makers = {maker for name, maker in _MADE_BY.items() if fold(name) == fold(kind)}
    match None if any(makers & one.labels for one in supply) else _OPERANDS[kind]:
        case None:
            raise ValueError(f"strategy text has nothing like {kind}")
        case "{number}":
            return _number(operand)
        case "{money}":
            return _sum("money", _MORE_MONEY, supply)
        case "{type}":
            return _owned_of_type(_TYPES[operand.get("attribute", "")], supply)
        case str(text):
            return text.format(card=card(operand.get("attribute", ""))) if "{card}" in text else text


def _number(element: Element) -> str:
    text = element.get("attribute", "")
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not abs(value) < 1e9:
        raise ValueError(f"{text!r} is not a number such as 4 or 2.5, below a billion")
    return str(Number(value))


def _owned_of_type(name: str, supply: tuple[Card, ...]) -> str:
    if name in PRINTED_TYPES or any(name in LATER_TYPES and name in one.types for one in supply):
        return f"owned({name})"
    if name == "Terminal":
        return _sum("owned(Terminal)", _MORE_TERMINALS, supply)
    if name == "Kingdom":
        members = [
            one
            for one in supply
            if one.in_supply and not (one.mixed or one.landscape) and one not in SETS["Basic"]
        ]
    else:
        members = list(Deck(_LABELS.get(name, "")))
    return " + ".join(f"owned({one})" for one in supply if one in members) or "0"


def _sum(start: str, weights: Mapping[str, int], supply: tuple[Card, ...]) -> str:
    """Only cards of the bot's own Supply are counted, since to name any other would add its pile."""
    terms = ((weights[one.name], one) for one in supply if one.name in weights)
    return start + "".join(
        f" {'+' if n > 0 else '-'} {f'{abs(n)} * ' if abs(n) > 1 else ''}owned({one})" for n, one in terms
    )
