"""The strategies of book/kingdoms.ipynb. Run: python tasks.py search kingdoms (about 50 CPU-minutes).

For each board, tune the plans written below. Then search in two rounds: the first from those plans, and the
second from the leaders of the first. In each round, the search with every card has the same budget as the
search without one.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import dominion_math as dm

HOME = Path(__file__).parents[1] / "book" / "strategies" / "kingdoms-2"
TUNING, FIRST_ROUND, RANKING, SECOND_ROUND = 50_000, 400_000, 2_000, 1_000_000  # games
LEADERS = 3

BOARDS = {
    "artisan": "Cellar, Merchant, Harbinger, Village, Militia, Throne Room, Moneylender, Council Room, "
    "Festival, Artisan",
    "bandit": "Merchant, Village, Workshop, Moneylender, Smithy, Bandit, Council Room, Festival, Laboratory, "
    "Library",
}

OPTIONS = "option avoid losing buy; option penultimate province; option take the win"
EARLY = "Province if money > {money}; Duchy if left(Province) <= {duchy}; Estate if gains_to_end <= {estate}"
LATE = """Province if coins >= {coins} or owned(Province) > 0 or left(Province) <= {hurry}
    Duchy if gains_to_end <= {duchy}; Estate if gains_to_end <= {estate}"""
SPARE = "owned(Terminal) - owned(Village) - owned(Festival)"

PLANS = {
    "artisan": {
        "Big Money": f"""{EARLY}
            Gold
            Duchy if left(Province) <= {{late}}
            Council Room if owned(Council Room) < {{few}}
            Militia if owned(Militia) < {{some}}
            Silver""",
        "Good stuff": f"""{EARLY}
            Artisan if owned(Artisan) < 1
            Gold if owned(Gold) < 2
            Council Room if owned(Council Room) < 2 and {SPARE} < {{slack}}
            Festival if owned(Festival) < 6
            Moneylender if owned(Moneylender) < 1 and turn >= {{turn}}
            Militia if owned(Militia) < 1
            Throne Room if owned(Throne Room) < 1 and owned(Action) >= {{actions}}
            Silver if owned(Silver) < {{some}}
            Harbinger if owned(Harbinger) < 1""",
        "Engine": f"""{LATE}
            Artisan if owned(Artisan) < {{few}}
            Council Room if owned(Council Room) < 1
            Moneylender if owned(Moneylender) < 1
            Militia if owned(Militia) < 1
            Council Room if owned(Council Room) < {{many}} and {SPARE} < {{slack}}
            Festival
            Throne Room if owned(Throne Room) < {{some}} and owned(Action) >= {{actions}}
            Silver if owned(Silver) < 1
            Village if {SPARE} > {{spare}}
            Merchant
            Cellar if owned(Cellar) < 1""",
    },
    "bandit": {
        "Big Money": f"""{EARLY}
            Gold
            Duchy if left(Province) <= {{late}}
            Smithy if owned(Smithy) < owned(Treasure) / {{ratio}}
            Silver""",
        "Good stuff": f"""{EARLY}
            Bandit if owned(Bandit) < {{few}}
            Gold
            Duchy if left(Province) <= {{late}}
            Laboratory
            Moneylender if owned(Moneylender) < 1 and turn <= 2
            Smithy if owned(Smithy) < 1 and turn >= {{actions}}
            Merchant if owned(Silver) >= {{many}}
            Silver""",
        "Festival and Library": f"""{LATE}
            Library if owned(Library) < owned(Festival) * {{mix}}
            Festival
            Smithy if owned(Smithy) < 1
            Moneylender if owned(Moneylender) < 1
            Silver if owned(Silver) < {{some}}
            Village if {SPARE} > {{spare}}
            Merchant""",
        "Engine": f"""{LATE}
            Moneylender if owned(Moneylender) < 1
            Bandit if owned(Bandit) < 1 and owned(Action) >= {{actions}}
            Festival if owned(Festival) < {{few}} and owned(Smithy) > 1
            Village if {SPARE} > {{slack}} and turn > 2
            Laboratory
            Smithy if owned(Smithy) < {{many}}
            Workshop if owned(Workshop) < 1 and turn <= 4
            Silver if owned(Silver) < 1
            Village if {SPARE} > {{spare}}
            Merchant""",
    },
}
VALUES: dict[str, Sequence[float]] = {
    "money": [10, 13, 15, 17, 20],
    "coins": [8, 11, 13, 16, 18],
    "hurry": [3, 5, 7],
    "duchy": [1, 2, 3, 4, 5],
    "estate": [1, 2, 3],
    "late": [4, 5, 6],
    "few": [0, 1, 2],
    "some": [1, 2, 3],
    "many": [3, 4, 6],
    "slack": [0, 1, 2, 3],
    "spare": [-2, -1, 0],
    "turn": [1, 3],
    "actions": [1, 3, 5, 7, 9],
    "ratio": [8, 11, 14],
    "mix": [0.4, 0.67, 1],
}


def tuned(plans: Mapping[str, str], kingdom: str) -> dict[str, dm.Strategy]:
    """Each plan, tuned against the first drafts of Big Money and the engine."""
    middle = {hole: values[len(values) // 2] for hole, values in VALUES.items()}
    opponents = [f"{plans[name].format(**middle)}; {OPTIONS}" for name in ("Big Money", "Engine")]
    best = {}
    for name, text in plans.items():
        choices = {hole: values for hole, values in VALUES.items() if f"{{{hole}}}" in text}
        template = f"# {name}\n{text}; {OPTIONS}"
        best[name] = dm.tune(template, choices, opponents, TUNING, seed=1, kingdom=kingdom)
    return best


def without(strategy: dm.Strategy, card: dm.Card) -> str:
    """The strategy less its rules for a card, and less the clauses that wait on that card."""
    lines = []
    for line in str(strategy).replace(f" - owned({card})", "").splitlines()[1:]:
        head, _, condition = line.partition(" if ")
        clauses = [clause for clause in condition.split(" and ") if clause and f"({card})" not in clause]
        if not head.endswith(card.name):
            lines.append(head + " if " * bool(clauses) + " and ".join(clauses))
    return "\n".join(lines)


def save(board: str, name: str, strategy: dm.Strategy) -> None:
    path = HOME / f"{board}-{name.lower().replace(' ', '-')}.txt"
    path.write_text(f"{dm.Strategy(strategy, name)}\n", encoding="utf-8", newline="\n")
    print(path.name, flush=True)


def removals(kingdom: str, starts: Sequence[dm.Strategy], games: int) -> dict[str, dm.Strategy]:
    """The best plan found without each kingdom card that the first of `starts` buys."""
    return {
        f"No {card}": dm.optimise(
            dm.Deck(kingdom) - card, games, seed=2, start=[without(plan, card) for plan in starts]
        ).strategy
        for card in sorted({rule.card for rule in starts[0].buy_rules} & set(dm.Deck(kingdom)))
    }


def explored(kingdom: str, plans: Mapping[str, dm.Strategy]) -> dict[str, dm.Strategy]:
    """The winners of the first round. Taking a card away often leads a search to a better idea."""
    found = dm.optimise(kingdom, FIRST_ROUND, seed=1, start=plans).strategy
    unaided = dm.optimise(kingdom, FIRST_ROUND, seed=1).strategy
    return {"Search": found, "Unaided": unaided, **removals(kingdom, [found, plans["Engine"]], FIRST_ROUND)}


def main() -> None:
    for board, kingdom in BOARDS.items():
        plans = tuned(PLANS[board], kingdom)
        pool = plans | explored(kingdom, plans)
        ranking = dm.round_robin(pool, RANKING, seed=3, kingdom=kingdom).ranking
        leaders = [pool[name] for name in list(ranking)[:LEADERS]]
        best = dm.optimise(kingdom, SECOND_ROUND, seed=1, start=leaders).strategy
        found = {"Search": best, "Unaided": pool["Unaided"]} | removals(
            kingdom, [best, *leaders], SECOND_ROUND
        )
        for stale in HOME.glob(f"{board}-*.txt"):
            stale.unlink()
        for name, strategy in (plans | found).items():
            save(board, name, strategy)


if __name__ == "__main__":
    main()
