"""The rules of the game, compiled once for every card and every strategy.

`turn.advance` plays on until it needs a random card or a player's choice, and says which. A driver supplies
it: the simulator picks one card at random, the exact driver tries them all. How to choose is no part of
the rules: `play/` answers for a strategy. docs/architecture.md has the map.
"""
