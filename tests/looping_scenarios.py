"""Staged turns for the cards that loops are made of, and those that come with them."""

from scenes import Player, Scenarios

SCENARIOS = Scenarios()
scenario = SCENARIOS.add

scenario(
    "Ambassador",
    "Ambassador, 3 Curse",
    {"owned": "Ambassador, Curse", "their_gained": "Curse"},
    rest="",
    left={"Curse": 0},
)
scenario("Ambassador", "Ambassador, Estate", {"their_gained": ""}, other=Player("Moat"))
scenario(
    "Bonfire",
    "Village, 3 Copper",
    {"trashed": "2 Copper", "gained": ""},
    rules="Bonfire; trash Village; trash Copper",
    year=2022,
)
scenario(
    "Bonfire",
    "Village, 3 Copper",
    {"trashed": "Village, Copper"},
    rules="Bonfire; trash Village; trash Copper",
    year=2021,
)
scenario("Cavalry", "Cavalry", {"gained": "2 Horse", "actions": 0, "drew": ""})
scenario(
    "Cavalry",
    "2 Silver",
    {"gained": "Cavalry, Duchy", "played": "2 Silver, Woodcutter, Gold"},
    top="Woodcutter, Gold",
    rules="Duchy; Cavalry",
)
scenario("Crown", "Crown, Smithy", {"drew": "6 Duchy", "actions": 0})
scenario("Crown", "Crown, Gold", {"coins": 6})
scenario(
    "Cutpurse",
    "Cutpurse",
    {"coins": 2, "their_hand": "Copper, Estate"},
    other=Player("2 Copper, Estate"),
)
scenario("Cutpurse", "Cutpurse", {"their_hand": "Silver"}, other=Player("Silver"))
scenario("Emporium", "Emporium", {"drew": "Duchy", "actions": 1, "coins": 1})
for villages, tokens in {4: 0, 5: 2}.items():
    scenario(
        "Emporium",
        f"{villages} Village, 2 Gold",
        {"gained": "Emporium", "tokens": tokens},
        rules="Emporium",
        left={"Patrician": 0},
    )
scenario(
    "Ferry",
    "Gold",
    {"gained": ""},
    top="Gold",
    rules="Market; Ferry",
    then={"gained": "Market", "coins": 3},
)
scenario("Fortress", "Fortress", {"drew": "Duchy", "actions": 2})
scenario(
    "Fortress",
    "Remodel, Fortress",
    {"trashed": "Fortress", "owned": "Remodel, Fortress, Gold"},
    rest="",
    rules="Gold; never play Fortress; play Remodel; trash Fortress",
)
scenario("Forum", "Forum", {"drew": "Gold, 2 Duchy", "discarded": "2 Duchy", "actions": 1}, top="Gold")
for year in (2021, 2022):
    scenario("Forum", "2 Gold, Silver", {"gained": "Forum, Silver"}, rules="Forum; Silver", year=year)
    scenario(
        "Forum",
        "Feast",
        {"gained": "Forum", "buys": 1 + (year == 2022)},
        rules="Forum",
        year=year,
    )
scenario(
    "Graverobber",
    "Graverobber",
    {"gained": "Gold", "hand": "Gold, 4 Duchy"},
    trash="Gold, Province, Estate",
    rules="Province; Gold",
)
scenario(
    "Graverobber",
    "2 Graverobber",
    {"trashed": "Graverobber", "gained": "Province"},
    rules="Province; play Graverobber; trash Graverobber",
)
scenario("Highway", "2 Highway, 2 Gold", {"drew": "2 Duchy", "gained": "Province"}, rules="Province")
for year, gained in {2021: "", 2022: "Province"}.items():
    scenario("Highway", "Throne Room, Highway, 2 Gold", {"gained": gained}, rules="Province", year=year)
scenario("Horse", "Horse", {"drew": "2 Duchy", "actions": 1, "owned": "20 Duchy"}, rules="play Horse")
scenario(
    "Horse",
    "Throne Room, Horse",
    {"drew": "4 Duchy", "actions": 2, "owned": "Throne Room, 20 Duchy"},
    rules="play Throne Room; play Horse if resolving(Throne Room)",
)
scenario("King's Court", "King's Court, Smithy", {"drew": "9 Duchy", "actions": 0})
scenario("King's Court", "2 King's Court, 3 Woodcutter", {"coins": 18, "buys": 10})
scenario("Lurker", "Lurker", {"actions": 1, "gained": "Market"}, trash="Market, Gold", rules="Gold; Market")
scenario("Lurker", "2 Lurker", {"trashed": "Market", "gained": "Market"}, rules="Market")
scenario("Mandarin", "Mandarin, Gold", {"coins": 3, "hand": "Gold, 4 Duchy"})
scenario(
    "Mandarin",
    "Gold, Silver, Estate",
    {"gained": "Mandarin", "hand": "Gold, Silver, 3 Duchy"},
    rules="Mandarin",
)
scenario(
    "Masquerade",
    "Masquerade, Estate",
    {"drew": "2 Gold", "trashed": "Curse", "their_hand": "Estate", "their_gained": ""},
    top="2 Gold",
    other=Player("Curse"),
)
for year in (2021, 2022):
    scenario(
        "Merchant Guild",
        "Merchant Guild, Gold, Silver",
        {"coins": 6, "gained": "2 Silver", "coffers": 2},
        rules="Silver",
        year=year,
    )
for year, coffers in {2021: 1, 2022: 2}.items():
    scenario(
        "Merchant Guild",
        "Throne Room, Merchant Guild, Copper",
        {"coffers": coffers},
        rules="Silver",
        year=year,
    )
for year, coffers in {2021: 1, 2022: 3}.items():  # one card is bought, and three are gained
    scenario("Merchant Guild", "Merchant Guild, 2 Silver", {"coffers": coffers}, rules="Cache", year=year)
scenario(
    "Necromancer",
    "Necromancer",
    {"drew": "3 Duchy", "owned": "Necromancer, 20 Duchy"},
    trash="Smithy",
    rules="play Smithy if resolving(Necromancer)",
)
for year in (2018, 2019, 2025):
    scenario(
        "Overlord",
        "Overlord",
        {"drew": "3 Duchy", "owned": "Overlord, 20 Duchy"},
        rules="play Smithy if resolving(Overlord)",
        year=year,
    )
for year, owned in {2018: "Duchy", 2019: "Overlord, Duchy"}.items():
    scenario(
        "Overlord",
        "Overlord",
        {"owned": owned},
        rest="",
        rules="Duchy; play Feast if resolving(Overlord)",
        year=year,
    )
scenario(
    "Overlord",
    "Gold",
    {"gained": "Overlord", "debt": 5},
    top="2 Gold",
    rules="Silver if owned(Overlord); Copper if owned(Overlord); Overlord",
    then={"gained": "Copper", "debt": 0},
)
scenario("Patrician", "Patrician", {"coins": 4, "actions": 1}, top="Copper, Gold")
scenario("Patrician", "Patrician", {"coins": 1, "hand": "Silver, 4 Duchy"}, top="Copper, Silver")
scenario("Patrician/Emporium", "2 Gold", {"gained": "Patrician"}, rules="Emporium; Patrician")
scenario(
    "Patrician/Emporium",
    "Woodcutter, Gold, Silver",
    {"gained": "Patrician, Emporium"},
    rules="Emporium; Patrician",
    left={"Patrician/Emporium": 6},
)
scenario(
    "Pirate Ship",
    "Pirate Ship",
    {"coins": 0, "their_trashed": "Gold", "their_discard": "Copper"},
    other=Player(top="Copper, Gold"),
)
scenario("Potion", "Potion, Silver", {"coins": 2, "gained": "Scrying Pool"}, rules="Scrying Pool")
scenario("Potion", "3 Gold", {"gained": ""}, rules="Scrying Pool")
scenario(
    "Ratcatcher",
    "Ratcatcher",
    {"drew": "Duchy", "actions": 1, "mat": "Ratcatcher"},
    top="Duchy, Curse",
    then={"trashed": "Curse", "mat": ""},
)
scenario(
    "Raze",
    "Raze, Estate",
    {"trashed": "Estate", "coins": 3, "discarded": "Copper", "actions": 1},
    top="Copper, Gold",
    rules="trash Estate",
)
scenario(
    "Raze",
    "Raze",
    {"trashed": "Raze", "coins": 3, "discarded": "Copper"},
    top="Copper, Gold",
    rules="play Raze; trash Raze",
)
scenario(
    "Rogue",
    "Rogue",
    {"coins": 2, "gained": "Silver", "their_trashed": ""},
    trash="Silver, Province",
    other=Player(top="2 Gold"),
)
scenario(
    "Rogue",
    "Rogue",
    {"gained": "", "their_trashed": "Gold", "their_discard": "Estate"},
    trash="Estate, Province",
    other=Player(top="Gold, Estate"),
)
scenario("Royal Carriage", "Royal Carriage", {"actions": 1, "mat": "Royal Carriage"})
scenario(
    "Royal Carriage",
    "Royal Carriage, Smithy",
    {"drew": "6 Duchy", "mat": ""},
    rules="react with Royal Carriage if resolving(Smithy)",
)
scenario(
    "Scrying Pool",
    "Scrying Pool",
    {"discarded": "Curse", "played": "Scrying Pool, 2 Festival, Gold", "their_discard": "Gold"},
    top="Curse, 2 Festival, Gold, Silver",
    other=Player(top="Gold"),
)
scenario(
    "Tower",
    "2 Silver, Curse, Gold, Estate",
    {"points": 2 + 1 - 1 + 1},
    rest="",
    kingdom="Tower",
    left={"Silver": 0, "Curse": 0},
)
scenario("Tower", "2 Estate", {"points": 2}, rest="", kingdom="Tower", left={"Estate": 0})
for year in (2019, 2020):
    scenario(
        "Trader",
        "Trader, Estate",
        {"trashed": "Estate", "gained": "2 Silver"},
        rules="play Trader; trash Estate",
        year=year,
    )
    scenario("Trader", "Witch", {"their_discard": "Silver"}, other=Player("Trader"), year=year)
scenario(
    "Travelling Fair",
    "2 Gold, Silver",
    {"gained": "2 Silver", "hand": "2 Silver, 3 Duchy"},
    rules="Travelling Fair if coins == 8; Silver; topdeck Silver",
)
scenario("Villa", "Villa", {"actions": 2, "buys": 2, "coins": 1})
scenario(
    "Villa",
    "2 Silver, Smithy, Woodcutter",
    {"gained": "Villa", "played": "Smithy, 2 Silver, Villa, Woodcutter"},
    rules="Villa if not owned(Villa); play Smithy",
)
scenario("Watchtower", "Watchtower, 2 Copper", {"drew": "4 Duchy"})
scenario("Watchtower", "Witch", {"their_trashed": "Curse", "their_discard": ""}, other=Player("Watchtower"))
scenario(
    "Watchtower",
    "Watchtower, 2 Gold",
    {"gained": "Gold", "hand": "Gold, 4 Duchy"},
    rules="Gold; never play Watchtower",
)
scenario(
    "Way of the Horse",
    "Cavalry",
    {"drew": "2 Duchy", "actions": 1, "gained": "", "owned": "20 Duchy"},
    rules="play Way of the Horse if resolving(Cavalry)",
)
scenario(
    "Way of the Horse", "Smithy", {"drew": "3 Duchy"}, rules="play Way of the Horse if resolving(Cavalry)"
)
scenario(
    "Zombie Apprentice",
    "Necromancer, Ruined Market",
    {"trashed": "Ruined Market", "drew": "3 Duchy", "actions": 1},
    rules="play Necromancer; play Zombie Apprentice if resolving(Necromancer)",
)
scenario(
    "Zombie Mason",
    "Necromancer",
    {"trashed": "Estate", "gained": "Silver"},
    top="Estate",
    rules="Smithy; Silver; play Zombie Mason if resolving(Necromancer)",
)
scenario(
    "Zombie Spy",
    "Necromancer",
    {"drew": "Gold", "discarded": "Curse", "actions": 1},
    top="Gold, Curse",
    rules="play Zombie Spy if resolving(Necromancer)",
)

# Other cards that have been reworded.
for year, gained in {2021: "", 2022: "Market"}.items():
    scenario("Quarry", "Crown, Quarry", {"gained": gained}, rules="Market", year=year)
for year, gained in {2021: "", 2022: "Smithy"}.items():
    scenario(
        "Princess",
        "Throne Room, Princess",
        {"gained": gained},
        rules="Smithy if not owned(Smithy)",
        year=year,
    )
