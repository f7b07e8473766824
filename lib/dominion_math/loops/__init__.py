"""Must a turn end? Prove it with a termination function, or find the loop.

>>> print(dm.loops.analyse(["Village", "Smithy", "Throne Room"]))
Smithy, Throne Room, Village, under the rules of 2026: terminates.
<BLANKLINE>
Every move lowers one of these, and raises none above it:
<BLANKLINE>
1. phases left
2. cards not in play
3. Buys
4. pending effects

The two verdicts rest on two readings of the same cards. The model (`derive`) allows all that the cards allow
and more, so a function that `checker` passes is a proof. The engine allows only what the cards allow, so a
lap that `replay` takes it through is real. The solver (`ranking`) and the `search` only make suggestions.
"""

from dominion_math.cards.defining import declare
from dominion_math.loops import steps
from dominion_math.loops.analysis import analyse, check
from dominion_math.loops.board import covered
from dominion_math.loops.model import Move
from dominion_math.loops.results import Analysis, Check, Loop, Proof
from dominion_math.loops.surveys import Survey, survey

__all__ = [
    "Analysis",
    "Check",
    "Loop",
    "Move",
    "Proof",
    "Survey",
    "analyse",
    "check",
    "covered",
    "declare",
    "steps",
    "survey",
]
