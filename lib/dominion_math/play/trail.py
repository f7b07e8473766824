"""What a search of one turn keeps in the game's record."""

from dominion_math.engine.state import SMALL, record

SEARCH = record(aim=SMALL)
