"""A line of play in few words: moves that belong together share a row."""

import re
from collections.abc import Iterable, Sequence

from dominion_math.table.dealer import PASS, SPEND_COFFERS

_RUN = re.compile(r"(draw|reveal|put) (.+?)( on the deck)?(?: with .+)?")


def listed(cards: Iterable[str]) -> str:
    """Cards in words.

    >>> listed(["Copper", "Gold", "Copper"])
    '2 Copper, Gold'
    """
    cards = list(cards)
    return ", ".join(f"{cards.count(c)} {c}" if cards.count(c) > 1 else c for c in dict.fromkeys(cards))


def rows(moves: Sequence[str]) -> list[tuple[str, int, int]]:
    """Each row's words, and how many of the moves have been made before it and after it.

    >>> rows(["spend a Coffers", "buy Cavalry", "draw Gold", "draw Gold", "pass"])
    [('buy Cavalry', 0, 2), ('draw 2 Gold', 2, 5)]
    """
    found: list[tuple[str, int, int]] = []
    run: list[re.Match[str]] = []
    for i, move in enumerate(moves, 1):
        words, first, last = found[-1] if found else ("", 0, 0)
        part, gained = _RUN.fullmatch(move), re.match(r"(?:gain|buy) (.+?)(?: from the trash)?$", words)
        if move == SPEND_COFFERS or (move == PASS and not found and i < len(moves)):
            continue
        if gained and f" {gained[1]} " in move and " with " in move:
            found[-1], part = (f"{words}, and {move.replace(gained[1], 'it', 1)}", first, i), None
        elif part and run and run[0].group(1, 3) == part.group(1, 3):
            found[-1] = f"{part[1]} {listed(one[2] for one in (*run, part))}{part[3] or ''}", first, i
        elif move == PASS and found:
            found[-1] = words, first, i
        else:
            found, run = [*found, (move, last, i)], []
        run = [*run, part] if part else []
    return found
