"""A finer model, for boards where a supposed lap would have to play Actions and buy cards in one phase.

It adds counters that equal the ordinary ones during one phase, and are 0 outside it. A change of phase may
raise them by any amount, so they help only after some higher level has ranked every such change.
"""

from collections.abc import Sequence
from dataclasses import replace

from dominion_math.loops.model import ACTION, ANY, BUY, Model, Move
from dominion_math.loops.quantities import is_general


def mixes_phases(moves: Sequence[Move]) -> bool:
    """Whether some of the moves need the Action phase, and some the Buy phase."""
    return {move.phase for move in moves} >= {ACTION, BUY}


def by_phase(model: Model, blocking: Sequence[Move]) -> Model:
    """The model with each move split by phase, and a copy for each phase of the blocking moves' counters."""
    copied = {counter for move in blocking for counter in move.change}
    reset = {f"{counter} {phase}": ANY for counter in sorted(copied) for phase in (ACTION, BUY)}
    moves = []
    for move in model.moves:
        if "phases left" in move.change:
            moves.append(replace(move, change={**move.change, **reset}))
            continue
        for phase in [move.phase] if move.phase else (ACTION, BUY):
            copies = {f"{counter} {phase}": n for counter, n in move.change.items() if counter in copied}
            moves.append(replace(move, change={**move.change, **copies}))
    quantities = {
        f"{name} {phase}": {f"{counter} {phase}": weight for counter, weight in weights.items()}
        for name, weights in model.quantities.items()
        for phase in (ACTION, BUY)
        if is_general(name) and copied.issuperset(weights)
    }
    return replace(model, moves=tuple(moves), quantities={**model.quantities, **quantities})
