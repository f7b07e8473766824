"""What a search of one turn keeps in the game's record."""

from dominion_math.engine.snapshot import ROOM
from dominion_math.engine.state import FLAG, INDEX, INT, KIND, MASK, PER_KIND, SMALL, record

MOST_FORKS = 64  # open at once
TRAIL = 24_576  # bytes, for their snapshots

REACH = record(  # the most that some cards can add to a turn
    offers=MASK,  # the cards that they can take from the Supply, other than by buying
    gains=INT,  # how many of those
    gifts=INT,  # how many for each opponent
    credit=INT,  # the price of them all
    **dict.fromkeys(["actions", "buys", "coins", "draws"], INT),
    saves=INT,  # off each price
    points=INT,  # besides those of the cards gained
    widest=INT,  # of the draws
    replays=INT,  # of any one card
)
WARE = record(price=INT, worth=INT, most=INT, taken=INT)  # a pile, as the rest of the turn finds it
FORK = record(  # a choice with answers still to try
    options=MASK,
    start=INT,  # of its snapshot in the trail
    end=INT,
    stop=SMALL,
    least=KIND,  # quiet cards are bought in the order of their numbers
    mine=FLAG,  # one answer must succeed; an opponent's must all
    blind=FLAG,  # an unknown card has been drawn
)
SEARCH = record(
    goal=SMALL,  # that this turn is known to reach
    baffled=FLAG,  # a search has failed, and nothing has been learnt since
    quiet=FLAG,  # a buy is only ever a card for coins, and its points are fixed
    blank=KIND,  # a useless card, which stands in for an unknown one
    safe=MASK,  # playing one costs nothing but an Action
    early=MASK,  # and these give that back
    fussy=MASK,  # these have other uses for the cards in hand
    loud=MASK,  # buying one sets something off, so its place among the buys matters
    scoring=MASK,  # owning one can add points
    takers=MASK,  # these give Buys, gain cards or replay others
    ranks=SMALL,
    ranked=(KIND, PER_KIND),  # the cards that can be worth points, best first
    wares=(WARE, PER_KIND),
    nothing=REACH,
    total=REACH,
    spare=REACH,  # what triggers, Events and Ways may add
    cards=(REACH, PER_KIND),
    spent=(INDEX, PER_KIND),  # the address from which a card's steps add no more
    line=FORK,  # where the search stands
    forks=(FORK, MOST_FORKS),
    trail=(SMALL, TRAIL + ROOM),
)
