"""Which posts make up a standing move's description. On a forum a player's posts of one round add up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Posted

Author = tuple[int | None, str | None]
"""A seat and its holder's nick. A nick alone will not do: it may pass to someone else within a round."""


def author(post: Entry) -> Author:
    return post.step.seat if post.step else None, post.nick


def retract_slips(entries: Sequence[Entry]) -> None:
    """Mark in place each entry that the master has amended or taken back: it loses its text and move."""
    made: dict[tuple[str, int | None], list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.step is None:
            continue
        latest = made[entry.phase, entry.step.seat]
        is_taken_back = entry.kind is Kind.TAKEN_BACK
        if latest and (is_taken_back or (entry.entered and entry.entered.amend)):
            slip = latest.pop()
            slip.text, slip.standing = "", False
            (Posted(slip=True, taken_back=True) if is_taken_back else Posted(slip=True)).add_to(slip)
        if entry.kind is Kind.POST and entry.entered:
            latest.append(entry)


def follow_edits(entries: Sequence[Entry]) -> None:
    """Replace, in place, the text of each edited forum post by that of its later version."""
    posts: dict[tuple[str, str], Entry] = {}
    for entry in entries:
        is_post, is_slip = entry.kind is Kind.POST, Posted.of(entry).slip
        earlier = posts.get((entry.phase, entry.edits))
        if earlier and not is_slip and not Posted.of(earlier).slip:
            earlier.text = "" if is_post else entry.text
            Posted(edited=True).add_to(earlier)
        if entry.kind is Kind.REWORDED:
            entry.text = ""
        elif is_post and entry.row:
            posts[entry.phase, entry.row] = entry


def in_force(entries: Iterable[Entry]) -> dict[Author, list[Entry]]:
    """By author, the post of the standing move, after the earlier ones that it adds to."""
    posts: dict[Author, list[Entry]] = {}
    for entry in entries:
        if entry.kind is Kind.POST and entry.standing:
            posts[author(entry)] = [*posts.get(author(entry), ()), entry] if entry.adds else [entry]
    return posts


def joined(posts: Sequence[Entry]) -> str:
    """The posts' texts as one. A text that the next one repeats whole, as an edit does, is given once."""
    texts = [post.text for post in posts if post.text]
    return "\n\n".join(
        text for text, later in zip(texts, [*texts[1:], ""], strict=False) if text not in later
    )
