"""Strategy text to rules. book/strategy-text.md describes the language."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, reduce
from typing import Any

from lark import Lark, Token, Transformer, Tree, UnexpectedInput, UnexpectedToken, v_args

from dominion_math.cards import Card, card, card_or_type, is_card
from dominion_math.cards.kind import TYPES
from dominion_math.cards.unknown import UnknownCards, located, read_all
from dominion_math.strategy.expression import (
    SYMBOLS,
    Expression,
    Number,
    Operation,
    Operator,
    Quantity,
    Variable,
)
from dominion_math.strategy.rules import NEVER, Option, Rule, Verb
from dominion_math.strategy.slips import check_shared_condition
from dominion_math.support.checks import Names, fold

MOST_CHARACTERS = 2_000  # in one line

GRAMMAR = r"""
    ?line: [VERB] cards [_IF either]      -> rules
         | _NEVER [VERB] cards            -> never
         | _OPTION NAME                   -> option
         | _KINGDOM cards                 -> kingdom
    cards: NAME ("," NAME)*

    ?either: both | either OR both        -> binary
    ?both: negation | both AND negation   -> binary
    ?negation: comparison | _NOT negation -> negation
    ?comparison: sum | sum (COMPARE sum)+ -> chain
    ?sum: product | sum (PLUS | MINUS) product -> binary
    ?product: atom | product TIMES atom   -> binary
    ?atom: NUMBER                         -> number
         | MINUS atom                     -> negative
         | WORD ["(" NAME ")"]            -> variable
         | EXTREME "(" either "," either ")" -> extreme
         | "(" either ")"

    VERB.2: /(buy|gain|play|trash|discard|topdeck|set[ _-]?aside)\b:?/i
    _NEVER.2: /never\b/i
    _OPTION.2: /options?\b:?/i
    _KINGDOM.2: /kingdom\b:?/i
    _IF.2: /if\b/i
    OR.2: /or\b/i
    AND.2: /and\b/i
    _NOT.2: /not\b/i
    EXTREME.2: /(min|max)\b/i
    NAME: /[\w'’‘`´-]+(( ?\/ ?| )(?!if\b)[\w'’‘`´-]+)*/i
    WORD: /[a-z_]+/i
    NUMBER: /\d{1,9}(\.\d*)?|\.\d+/
    COMPARE: /[<>=!]=|[<>=≤≥≠]/
    PLUS: "+"
    MINUS: /[-−–]/
    TIMES: /[*×\/÷]/
    %ignore " "
"""

_OPERATORS = {symbol: operator for operator, symbol in SYMBOLS.items()}
_SYNONYMS = {"=": "==", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-", "×": "*", "÷": "/"}
_QUANTITIES = Names("quantity", {quantity.name.lower(): quantity for quantity in Quantity})
_VERBS = Names("verb", {str(verb): verb for verb in Verb})
_OPTIONS = Names("option", {str(option): option for option in Option})


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def cards(self, *names: str) -> list[Card]:
        for name in names:
            if name in TYPES and not is_card(name):
                raise ValueError(f"{TYPES[name]} is a type; only a rule's condition may name types")
        return [card(str(name)) for name in names]

    def rules(self, verb: str | None, cards: list[Card], condition: Expression | None) -> list[Rule]:
        if fold(verb or "") == "gain":
            verb, gaining = "buy", self.negation(Variable(Quantity.BUYING))
            if condition != NEVER:
                condition = self.binary(gaining, "and", condition) if condition else gaining
        return [Rule(_VERBS[verb or "buy"], one, condition) for one in cards]

    def never(self, verb: str | None, cards: list[Card]) -> list[Rule]:
        return self.rules(verb, cards, NEVER)

    def option(self, name: str) -> list[Option]:
        return [_OPTIONS[str(name)]]

    def kingdom(self, cards: list[Card]) -> list[Card]:
        return cards

    def binary(self, left: Expression, symbol: str, right: Expression) -> Expression:
        if symbol.lower() in ("and", "or") and Number in (type(left), type(right)):
            raise ValueError(f"each side of '{symbol}' must be a whole condition: 'turn == 1 or turn == 2'")
        return Operation(_OPERATORS[_SYNONYMS.get(symbol, symbol.lower())], (left, right))

    def extreme(self, name: str, left: Expression, right: Expression) -> Expression:
        return self.binary(left, name, right)

    def chain(self, *parts: Any) -> Expression:
        links = (self.binary(*parts[i : i + 3]) for i in range(0, len(parts) - 1, 2))
        return reduce(lambda left, right: self.binary(left, "and", right), links)

    def negation(self, operand: Expression) -> Expression:
        return Operation(Operator.NOT, (operand,))

    def negative(self, minus: str, operand: Expression) -> Expression:
        return (
            Number(-operand.value) if isinstance(operand, Number) else self.binary(Number(0), minus, operand)
        )

    def number(self, digits: str) -> Expression:
        return Number(float(digits))

    def variable(self, word: str, name: str | None) -> Expression:
        quantity = _QUANTITIES[str(word)]
        if quantity >= Quantity.MONEY:
            if name:
                raise ValueError(f"{word} takes no card")
            return Variable(quantity)
        if not name:
            raise ValueError(f"{word} needs a card or a type, as in {word}(Gold)")
        return Variable(quantity, card_or_type(str(name)))


@cache
def _parser(building: bool = True) -> Lark:
    return Lark(GRAMMAR, start="line", parser="lalr", transformer=_Builder() if building else None)


def parse(text: str) -> list[Rule | Option | Card]:
    """The rules, options and kingdom cards in a strategy's text. An error names its line."""
    parsed = read_all(*((_statement, statement, number) for number, statement in _statements(text)))
    return [part for parts in parsed for part in parts]


def _statements(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > MOST_CHARACTERS:
            raise ValueError(f"line {number}: a line may have at most {MOST_CHARACTERS:,} characters")
        for part in unicodedata.normalize("NFC", line).partition("#")[0].split(";"):
            if statement := re.sub(r"\s+", " ", part).strip().rstrip(".,"):
                yield number, statement


def _statement(statement: str, number: int) -> list[Rule | Option | Card]:
    with located(f"line {number}: "):
        try:
            parts = _built(statement)
        except UnexpectedInput as error:
            raise ValueError(_complaint(error, statement)) from None
    check_shared_condition([part for part in parts if isinstance(part, Rule)], number)
    return parts


def _built(statement: str) -> Any:
    try:
        return _parser().parse(statement)
    except UnknownCards:  # building stops at the first, so look for the rest
        read_all(*_lookups(_parser(building=False).parse(statement)))
        raise


def _lookups(tree: Tree[Token]) -> Iterator[tuple[Any, str]]:
    for node in tree.iter_subtrees_topdown():
        for child in node.children:
            if isinstance(child, Token) and child.type == "NAME":
                yield card_or_type if node.data == "variable" or child in TYPES else card, str(child)


def _complaint(error: UnexpectedInput, statement: str) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return f"{statement!r} is unfinished"
    rest = statement[error.pos_in_stream :]
    return f"cannot read {rest!r} in {statement!r}; a rule looks like 'Duchy if left(Province) <= 4'"
