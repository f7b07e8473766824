"""A strategy: rules for buying and playing, written as text and parsed once."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dominion_math.cards import Card
from dominion_math.cards.unknown import located
from dominion_math.strategy.expression import variables
from dominion_math.strategy.parser import parse
from dominion_math.strategy.rules import Option, Rule, Verb
from dominion_math.support.checks import decoded

MOST_RULES = 200


@dataclass(frozen=True, init=False, repr=False)
class Strategy:
    """One rule a line, best first. Each buy takes the first rule that is affordable, in stock and true.

    A comment on the first line names the strategy. `str` gives the text back.

    >>> print(dm.Strategy("province if MONEY>15; golds; silver", name="Patient"))
    # Patient
    Province if money > 15
    Gold
    Silver
    """

    rules: tuple[Rule, ...]
    options: frozenset[Option]
    kingdom: tuple[Card, ...]
    name: str = field(compare=False)

    def __init__(self, text: str | Strategy, name: str | None = None) -> None:
        if isinstance(text, Strategy):
            parts: list[Rule | Option | Card] = [*text.rules, *text.options, *text.kingdom]
            title = text.name
        elif isinstance(text, str):
            text = text.replace("\ufeff", "")
            parts = parse(text)
            heading = re.match(r"\s*#+([^\r\n]*)", text)
            title = heading[1] if heading else ""
        else:
            raise ValueError(f"a strategy is text such as 'Province; Gold; Silver', not {text!r}")
        rules = tuple(part for part in parts if isinstance(part, Rule))
        if len(rules) > MOST_RULES:
            raise ValueError(f"a strategy may have at most {MOST_RULES} rules, not {len(rules):,}")
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "options", frozenset(part for part in parts if isinstance(part, Option)))
        object.__setattr__(self, "kingdom", tuple(part for part in parts if isinstance(part, Card)))
        object.__setattr__(self, "name", " ".join((title if name is None else str(name)).split()))

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Strategy:
        """The strategy in a text file."""
        file = Path(path).expanduser()
        text = decoded(file.read_bytes())
        if not text.strip():
            raise ValueError(f"{file.name} is empty")
        if "\0" in text:
            raise ValueError(f"{file.name} is not plain text; save it as text in UTF-8")
        with located(f"{file.name}, "):
            return cls(text)

    @property
    def buy_rules(self) -> tuple[Rule, ...]:
        """The rules that choose buys and gains, best first."""
        return tuple(rule for rule in self.rules if rule.verb == Verb.BUY)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card that the strategy names."""
        subjects = (variable.subject for rule in self.rules for variable in variables(rule.condition))
        named = [*(rule.card for rule in self.rules), *self.kingdom, *subjects]
        return tuple(dict.fromkeys(one for one in named if isinstance(one, Card)))

    def __str__(self) -> str:
        heading = [f"# {self.name}"] if self.name else []
        kingdom = [f"kingdom {', '.join(map(str, self.kingdom))}"] if self.kingdom else []
        options = [f"option {option}" for option in sorted(self.options)]
        return "\n".join([*heading, *map(str, self.rules), *kingdom, *options])

    def __repr__(self) -> str:
        return str(self) or "Strategy('')"
