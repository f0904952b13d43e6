"""A forum thread as a way into a match.

`pasting` and `fetching` make a page into posts; only they load the parsers. `arrivals` adds posts to the
match's `inbox`. `row_making` makes each a row: `move_reading` reads it, and `rehearsal` tries the `actions`
that would enter it.
"""
