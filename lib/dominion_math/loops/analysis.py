"""The two questions a reader can ask of a board: must its turns end, and does my function prove it?"""

from collections.abc import Iterable, Mapping

from dominion_math.cards.kind import LAST_YEAR
from dominion_math.loops import checker, ranking
from dominion_math.loops.board import Board
from dominion_math.loops.derive import derive
from dominion_math.loops.model import Model, Move, Place, Weights
from dominion_math.loops.phases import by_phase, mixes_phases
from dominion_math.loops.quantities import EFFECTS, is_general
from dominion_math.loops.results import Analysis, Check, Proof, in_words
from dominion_math.loops.search import find_loop
from dominion_math.support.checks import Names, whole

EFFORT = 10_000
MOST_PAYERS_TRIED = 10


def analyse(cards: object, rules: int = LAST_YEAR, *, piles: object = None, effort: int = EFFORT) -> Analysis:
    """Prove that every turn ends with these cards and the basic piles, or find a turn that does not.

    `rules` is a year. `piles` maps cards to pile sizes other than the usual. `effort` is the number of
    positions that the search for a loop may visit: 0 skips it, and more may settle an "unknown".

    >>> dm.loops.analyse(["Village", "Smithy"]).verdict
    'terminates'
    >>> dm.loops.analyse("Cavalry, Merchant Guild, Way of the Horse, Village", rules=2021).loop.gain
    {'Coffers': 1}
    """
    board, effort = Board(cards, rules, piles), whole(effort, "effort", 0, 2_000_000)
    model, invariant, payers = modelled(board)
    finest, blocking = refined(model)
    proof = loop = None
    if blocking:
        tried = min(MOST_PAYERS_TRIED, MOST_PAYERS_TRIED if payers is None else payers)
        if loop := find_loop(board, blocking, tried, effort):
            loop.replay()
    elif (levels := ranking.rank(finest)) and not any(checker.breaches(finest, levels)):
        needed = invariant and (finest is not model or any(checker.breaches(derive(board), levels)))
        bound = (invariant, payers) if needed else (None, None)
        proof = Proof(tuple(levels), *bound, weights=tuple(map(finest.expand, levels)))
    too_new = tuple(name for name in board.named if board.all[name].since > board.year)
    return Analysis(board.named, board.year, model.moves, blocking, proof, loop, too_new)


def modelled(board: Board) -> tuple[Model, Weights | None, int | None]:
    """A board's model, with a checked invariant and its bound on the payers at work, if there is one."""
    model = derive(board)
    invariant = ranking.payer_invariant(model) if model.payers else None
    if invariant and (payers := checker.most_payers(model, invariant)) is not None:
        return derive(board, payers), invariant, payers
    return model, None, None


def refined(model: Model) -> tuple[Model, tuple[Move, ...]]:
    """The model, split by phase if that could help, and the moves that still block a proof."""
    blocking = ranking.blocking(model.moves)
    if mixes_phases(blocking) and not any("phases left" in move.change for move in blocking):
        model = by_phase(model, blocking)
        left = {(move.name, move.uses) for move in ranking.blocking(model.moves)}
        blocking = [move for move in blocking if (move.name, move.uses) in left]
    return model, tuple(blocking)


def check(function: object, cards: object, rules: int = LAST_YEAR, *, piles: object = None) -> Check:
    """Try a termination function of your own on a board, and see which moves break it.

    The function is a list of levels, the most significant first. A level is the name of a quantity, such as
    "cards not in play" or "Village in hand", or a mapping from such names to whole weights.

    >>> dm.loops.check(["cards not in play", "phases left"], ["Village"]).breaks[0]
    (buy Copper: -1 Buys, -1 Copper in the Supply, +1 Copper in the deck, None)
    >>> dm.loops.check(["cards not in play", "phases left", "Buys", "pending effects"], ["Village"]).holds
    True
    """
    board = Board(cards, rules, piles)
    model = refined(modelled(board)[0])[0]
    counters = [*model.counters(), *(f"{name} {place}" for name in board.cards for place in Place)]
    terms = Names("quantity", {term: term for term in (*counters, *model.quantities)})
    if isinstance(function, Proof):
        function = function.levels
    elif isinstance(function, str):
        function = [level for level in function.replace("\n", ",").split(",") if level.strip()]
    if isinstance(function, Mapping) or not isinstance(function, Iterable):
        raise ValueError(
            f"a function is a list of levels, such as ['cards not in play', 'Buys'], not {function!r}"
        )
    levels: list[tuple[str, Weights]] = []
    for given in function:
        level: dict[str, int] = {}
        for term, weight in (given if isinstance(given, Mapping) else {str(given): 1}).items():
            level[_term(term, terms, model)] = whole(weight, f"the weight of {term}")
        if not isinstance(given, Mapping) and EFFECTS in level:  # by itself it means every tier of effects
            levels += [(EFFECTS, {tier: 1}) for tier in model.quantities if tier.startswith("open-ended")]
        levels.append((in_words(level), level))
    breaches = checker.breaches(model, [level for _, level in levels])
    return Check(tuple((move, None if i is None else levels[i][0]) for move, i in breaches), len(model.moves))


def _term(term: object, terms: Names[str], model: Model) -> str:
    try:
        return terms[term]
    except ValueError as error:
        usual = [
            name for name in model.quantities if is_general(name) and not name.startswith("Action cards")
        ]
        raise ValueError(f"{error} (the quantities include {', '.join(usual)})") from None
