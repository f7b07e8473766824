"""The steps that do something. Each is one instruction, which `engine/interpreter.py` carries out."""

from dataclasses import dataclass
from enum import IntEnum, auto

from dominion_math.steps.step import Code, Footprint, Step
from dominion_math.steps.terms import ALL, Amount, Chooser, Counter, Like, Pick, Span, Which, Zone


class Op(IntEnum):
    """An instruction of the engine. No step makes those from ANNOUNCE on: they are the rules' own."""

    END = 0
    PLUS = auto()
    TAKE = auto()
    MOVE = auto()
    GAIN = auto()
    EXCHANGE = auto()
    PLAY = auto()
    CHOOSE = auto()
    PAY = auto()
    PASS_LEFT = auto()
    CHEAPER = auto()
    BONUS = auto()
    DISCARD_DECK = auto()
    BLOCK = auto()
    REOPEN = auto()
    JUMP_IF = auto()
    JUMP_UNLESS = auto()
    FORGET = auto()
    EITHER = auto()
    REPEAT = auto()
    OTHERS = auto()
    ON = auto()
    ANNOUNCE = auto()
    BEGIN = auto()
    HEAR = auto()
    DELIVER = auto()


_COUNTERS = ["Action", "Buy", "coin", "Potion", "point", "Coffers", "Debt token", "token"]
_FROM = {
    Zone.HAND: "from hand",
    Zone.DISCARD: "from the discard pile",
    Zone.PLAY: "from play",
    Zone.REVEALED: "of those shown",
    Zone.MAT: "from the mat",
    Zone.TRASH: "from the trash",
    Zone.SUPPLY: "from the Supply",
    Zone.UNKNOWN: "by name",
}
SENDING = {
    Zone.DECK: "put {} on the deck",
    Zone.HAND: "take {} into hand",
    Zone.DISCARD: "discard {}",
    Zone.PLAY: "call {}",
    Zone.REVEALED: "skip {}",
    Zone.ASIDE: "save {} for next turn",
    Zone.MAT: "put {} on the mat",
    Zone.TRASH: "trash {}",
    Zone.SUPPLY: "return {} to its pile",
    Zone.THEIRS: "pass {} left",
}
GAINING = {Zone.HAND: " to hand", Zone.DECK: " onto the deck"}
DURING = {
    Span.IN_HAND: "while this is in hand",
    Span.IN_PLAY: "while this is in play",
    Span.ON_MAT: "while this is on the mat",
    Span.ALWAYS: "in any turn",
    Span.TURN: "this turn",
    Span.UNTIL_NEXT_TURN: "until your next turn",
    Span.GAME: "for the rest of the game",
}
_CHOOSERS = {Chooser.ATTACKER: ", as the attacker chooses", Chooser.LEFT: ", as the next player chooses"}


@dataclass(frozen=True)
class Plus(Step):
    op = Op.PLUS
    counter: Counter
    amount: Amount

    def words(self) -> str:
        plural = self.amount.fixed != 1 and self.counter != Counter.COFFERS
        return f"+{self.amount} {_COUNTERS[self.counter]}{'s' * plural}"

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.counter, amount=self.amount)


@dataclass(frozen=True)
class Take(Step):
    """Take cards off the top of the deck, reshuffling if need be."""

    op = Op.TAKE
    amount: Amount
    to: Zone

    def words(self) -> str:
        return f"{'draw' if self.to == Zone.HAND else 'show the top'} {self.amount}"

    @property
    def footprint(self) -> Footprint:
        return Footprint(source=Zone.DECK, to=self.to, amount=self.amount)


@dataclass(frozen=True)
class Move(Step):
    """Move `amount` chosen cards, or as many as there are; if `optional`, any smaller number too."""

    op = Op.MOVE
    source: Zone
    to: Zone
    amount: Amount
    optional: bool
    which: Which
    pick: Pick
    by: Chooser

    def words(self) -> str:
        every = self.amount == ALL
        number = ("any" if self.optional else "all") if every else f"{'up to ' * self.optional}{self.amount}"
        cards = f"{number} {self.which.words(plural=self.amount.fixed != 1)} {_FROM[self.source]}"
        if self.pick or self.which.like == Like.THAT:
            cards = self.pick.name.lower() if self.pick else f"that {Which(self.which.only).words()}"
            cards += ", if you like" * self.optional
        elif every and (self.source, self.which, self.optional) == (Zone.REVEALED, Which(), False):
            cards = "what is still shown"
        return SENDING[self.to].format(cards) + _CHOOSERS.get(self.by, "")

    @property
    def footprint(self) -> Footprint:
        return Footprint(None, self.source, self.to, self.amount, self.which, self.pick, self.optional)


@dataclass(frozen=True)
class Gain(Step):
    """Gain one card. Only a gain by name or type, at any cost, can take it from outside the Supply."""

    op = Op.GAIN
    source: Zone
    to: Zone
    which: Which
    up_to: Amount | None
    exactly: bool
    by: Chooser  # the attacker may decline

    def words(self) -> str:
        if self.by:
            return "the attacker may gain it"
        limit = f" costing {'exactly' if self.exactly else 'at most'} {self.up_to}" * bool(self.up_to)
        whence = " from the trash" * (self.source == Zone.TRASH)
        return f"gain 1 {self.which.words()}{limit}{whence}{GAINING.get(self.to, '')}"

    @property
    def footprint(self) -> Footprint:
        return Footprint(
            source=self.source, to=self.to, which=self.which, up_to=self.up_to, gains=True, by=self.by
        )

    def assemble(self, code: Code) -> None:
        fields = {name: part for name, part in vars(self).items() if name != "up_to"}
        code.emit(self.op, amount=self.up_to or ALL, optional=bool(self.by), **fields)


@dataclass(frozen=True)
class Exchange(Step):
    """Return a card to its pile and take another, if there is one. That is not a gain."""

    op = Op.EXCHANGE
    card: str
    source: Zone
    pick: Pick

    def words(self) -> str:
        return f"swap {self.pick.name.lower()} for {self.card}"

    @property
    def footprint(self) -> Footprint:
        return Footprint(source=self.source, to=Zone.SUPPLY, pick=self.pick, optional=True, takes=self.card)


@dataclass(frozen=True)
class Play(Step):
    """Play an Action or a Treasure `times` times. One in the Supply stays there, as one in the trash does."""

    op = Op.PLAY
    source: Zone
    which: Which
    times: int
    pick: Pick
    treasure: bool
    becomes: bool

    @property
    def optional(self) -> bool:
        return not self.pick and self.source < Zone.TRASH

    def words(self) -> str:
        only = self.which.only or ("Treasure" if self.treasure else "Action",)
        cards = f"1 {Which(only, self.which.but, self.which.costs).words()} {_FROM[self.source]}"
        if self.becomes:
            return f"until this leaves play, it is {cards}"
        stays = {Zone.SUPPLY: ", which stays there", Zone.TRASH: ", which turns face down for the turn"}
        how = f" {self.times} times" * (self.times > 1) + stays.get(self.source, "")
        return f"{'you may ' * self.optional}play {'it again' if self.pick else cards}{how}"

    @property
    def footprint(self) -> Footprint:
        to, which = Zone.PLAY if self.optional else None, self.which
        which = Which(which.only or ("Treasure" if self.treasure else "Action",), which.but, which.costs)
        return Footprint(
            None, self.source, to, which=which, pick=self.pick, plays=self.times, becomes=self.becomes
        )

    def assemble(self, code: Code) -> None:
        code.emit(self.op, optional=self.optional, **vars(self))


@dataclass(frozen=True)
class Choose(Step):
    """Point to a card, which later steps know as the chosen one. To `mark` puts a token on its pile."""

    op = Op.CHOOSE
    source: Zone
    which: Which
    mark: bool

    def words(self) -> str:
        return f"choose 1 {self.which.words()} {_FROM[self.source]}" + ", to take your token" * self.mark

    @property
    def footprint(self) -> Footprint:
        return Footprint()


@dataclass(frozen=True)
class Bare(Step):
    """A primitive with nothing to fill in."""

    instruction: Op
    text: str
    effect: Footprint

    def words(self) -> str:
        return self.text

    @property
    def footprint(self) -> Footprint:
        return self.effect

    def assemble(self, code: Code) -> None:
        code.emit(self.instruction)


PAY = Bare(Op.PAY, "pay any more coins", Footprint())
BLOCK = Bare(Op.BLOCK, "it does not happen to you", Footprint(blocks=True))
DISCARD_DECK = Bare(Op.DISCARD_DECK, "discard the draw pile", Footprint(None, Zone.DECK, Zone.DISCARD, ALL))
PASS_LEFT = Bare(Op.PASS_LEFT, "everyone passes a card left", Footprint(None, Zone.HAND, Zone.THEIRS))
REOPEN = Bare(
    Op.REOPEN,
    "from your Buy phase, go back to the Action phase",
    Footprint(Counter.PHASES, amount=Amount(plus=2)),
)


@dataclass(frozen=True)
class Cheaper(Step):
    op = Op.CHEAPER
    amount: Amount
    which: Which
    span: Span

    def words(self) -> str:
        return f"{self.which.words(plural=True)} are {self.amount} cheaper {DURING[self.span]}"

    @property
    def footprint(self) -> Footprint:
        return Footprint(which=self.which, saves=self.amount.plus)


@dataclass(frozen=True)
class Bonus(Step):
    """This turn, each play of a Treasure (or only the first) gives more coins.

    A trigger could say the same, but then that Treasure would have to be played one card at a time.
    """

    op = Op.BONUS
    card: str
    amount: Amount
    once: bool

    def words(self) -> str:
        return f"this turn {'the first' if self.once else 'each'} {self.card} gives {self.amount} more"

    @property
    def footprint(self) -> Footprint:
        return Footprint(
            Counter.COINS, amount=self.amount, which=Which((self.card,)), boosts=True, once=self.once
        )
