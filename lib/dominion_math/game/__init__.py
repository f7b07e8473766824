"""The things on the table, as plain data: decks, the Supply and positions."""
