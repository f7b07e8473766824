"""What a search of one turn keeps in the game's record."""

import numpy as np

from dominion_math.engine.snapshot import ROOM
from dominion_math.engine.state import FLAG, INDEX, INT, KIND, MASK, PER_KIND, SMALL, record

MOST_FORKS = 64  # open at once
MOST_CUES = 250  # answers kept from a winning line
MOST_SEEN = 61
TRAIL = 24_576  # bytes, for their snapshots

REACH = record(  # the most that some cards can add to a turn
    offers=MASK,  # the cards that they can take from the Supply, other than by buying
    gains=INT,  # how many of those
    gifts=INT,  # how many for each opponent
    credit=INT,  # the price of them all
    **dict.fromkeys(["actions", "buys", "coins", "draws"], INT),
    fetched=INT,  # coins from cards that are gained, if they are then drawn
    saves=INT,  # off each price
    points=INT,  # besides those of the cards gained
    widest=INT,  # of the draws
    replays=INT,  # of any one card
)
WARE = record(price=INT, worth=INT, most=INT, taken=INT)  # a pile, as the rest of the turn finds it
FORK = record(  # a choice with answers still to try
    options=MASK,
    path=MASK,  # a digest of the answers that led here, in any order
    start=INT,  # of its snapshot in the trail
    end=INT,
    stop=SMALL,
    least=KIND,  # quiet cards are bought in the order of their numbers
    cues=SMALL,  # the player's answers while it was settled
    settled=FLAG,  # nothing so far could have gone otherwise
    contested=FLAG,  # an opponent has had a real choice
    mine=FLAG,  # one answer must succeed; an opponent's must all
    blind=FLAG,  # an unknown card has been drawn
)
SEARCH = record(
    goal=SMALL,  # that this turn is known to reach
    cue=SMALL,  # the next answer in the script of the line found
    script=(record(stop=SMALL, choice=KIND), MOST_CUES),
    seen=(MASK, MOST_SEEN),  # digests of positions from which a card has been played
    low=MASK,  # the piles that might be emptied; 0 once it is known that the game must go on
    moves=INT,  # tried in this turn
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
    top=INT,  # the most points that a card on sale is worth
    rate=np.float64,  # and the most for each coin
    nothing=REACH,
    total=REACH,
    spare=REACH,  # what triggers, Events and Ways may add
    cards=(REACH, PER_KIND),
    spent=(INDEX, PER_KIND),  # the address from which a card's steps add no more
    line=FORK,  # where the search stands
    forks=(FORK, MOST_FORKS),
    trail=(SMALL, TRAIL + ROOM),
)
