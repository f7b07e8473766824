"""The one progress bar. It appears only when work turns out to be long."""

import os
from collections.abc import Iterable
from html import escape
from typing import Any

from tqdm import tqdm

from dominion_math.support import notebook

DELAY = 2  # seconds


def bar(
    items: Iterable[Any] | None = None, *, total: int | None = None, label: str = "", unit: str = "it"
) -> tqdm:
    """A bar that shows after two seconds and is wiped at the end: in a notebook, or else on standard error.

    Setting DOMINION_MATH_QUIET in the environment turns it off, which keeps it out of stored outputs.
    """
    return _start(items, total=total, desc=label, unit=unit, unit_scale=True, delay=DELAY)


def notice(text: str) -> tqdm:
    """Like `bar`, for a wait that cannot be measured. It shows at once."""
    return _start(desc=text, bar_format="{desc}")


def _start(*items: Any, **settings: Any) -> tqdm:
    kind = _NotebookBar if notebook.shell() else tqdm
    return kind(*items, leave=False, disable=bool(os.environ.get("DOMINION_MATH_QUIET")), **settings)


class _NotebookBar(tqdm):
    """An HTML progress element. tqdm's notebook bar needs widgets, and its text bar looks like an error."""

    output: Any = None

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        from IPython.display import display

        shown = {"text/plain": "", notebook.RECORD: {"kind": "progress"}}
        if msg != "":  # tqdm wipes a bar by displaying the empty message
            words = self.format_meter(**self.format_dict | {"ncols": 0})
            done = f' value="{self.n}" max="{self.total}"' if self.total else ""
            shown |= {"text/plain": words, "text/html": f"<progress{done}></progress> {escape(words)}"}
        if self.output:
            self.output.update(shown, raw=True)
        else:
            self.output = display(shown, raw=True, display_id=True)
