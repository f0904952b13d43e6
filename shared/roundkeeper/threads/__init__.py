"""A forum thread as a way into a match.

`pasting` and `fetching` make a page into posts; only they load the parsers. `arrivals` adds posts to the
match's `inbox`. `rehearsal` makes each a row: its player, its reading, and the `actions` that enter it.
"""
