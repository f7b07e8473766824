"""Imports point down only, through the layers of docs/architecture.md."""

import ast
from pathlib import Path

import dominion_math

LIBRARY = Path(dominion_math.__file__).parent
LAYERS = [
    "checks notebook progress parallel compiled",
    "effects steps cards decks supply positions strategy distribution estimates",
    "engine",
    "estates shuffles density money exact simulation loops geronimoo",
    "optimiser swings",
    "page frames plots site cli",
]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names.split()}


def imports():
    """Each pair of parts of the library such that loading the first loads the second."""
    for path in set(LIBRARY.rglob("*.py")) - {LIBRARY / "__init__.py"}:
        part = path.relative_to(LIBRARY).parts[0].removesuffix(".py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("dominion_math"):
                for alias in node.names:
                    yield part, f"{node.module}.{alias.name}".split(".")[1]


def test_imports_point_down():
    assert [(user, used) for user, used in imports() if HEIGHT[used] > HEIGHT[user]] == []


def test_the_money_chains_are_independent_of_the_engine():
    assert {used for user, used in imports() if user == "money"}.isdisjoint({"engine", "simulation", "exact"})
