"""How the library behaves inside a notebook: a slip shows just its message, and examples can be pasted."""

import re
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any

#: The type of the small record that travels with each of our outputs, and tells the site what it is.
RECORD = "application/vnd.dominion-math+json"
LIBRARY = Path(__file__).parents[1]


def shell() -> Any:
    """The running notebook kernel's shell, or None. IPython is not imported just to ask."""
    running = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return running if hasattr(running, "kernel") else None


def settle_in() -> None:
    """Adjust the notebook, if there is one. It has room for one handler of errors, and the reader's wins."""
    if running := shell():
        running.input_transformers_cleanup.insert(0, _without_answers)
        if not running.custom_exceptions:
            running.set_custom_exc((ValueError, OSError), _show)


def _without_answers(lines: list[str]) -> list[str]:
    """IPython drops the prompts from an example pasted from our help, but would run its answers as code."""
    text = "".join(lines)
    if text.lstrip().startswith(">>>") and re.search(r"\bdm\.|dominion_math", text):
        return [line for line in lines if line.lstrip().startswith((">>>", "... "))]
    return lines


def _show(running: Any, kind: type, error: Exception, trace: TracebackType, tb_offset: int | None) -> None:
    running.showtraceback((kind, error, trace), exception_only=_is_a_slip(error, trace))


def _is_a_slip(error: Exception, trace: TracebackType) -> bool:
    """Whether the library refused its input or could not open the reader's file."""
    frames = traceback.extract_tb(trace)
    ours = [frame for frame in frames if Path(frame.filename).is_relative_to(LIBRARY)]
    if isinstance(error, OSError):
        return bool(ours and error.filename)
    return frames[-1] in ours and str(frames[-1].line).startswith("raise ")
