"""Reads a forum post as a move. An order line and a short plain post can be sure; a story gives a guess.

`prose` cuts the text into words and clauses, `orders` reads the order lines, `story` the rest, and `faces`
the dice. `proposal` adds it all to the move so far.
"""

from roundkeeper.games.snowball.reader.proposal import read_text

__all__ = ["read_text"]
