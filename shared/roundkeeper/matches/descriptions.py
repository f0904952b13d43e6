"""Which posts make up a standing move's description. On a forum a player's posts of one round add up."""

from collections.abc import Iterable, Sequence

from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Posted

Author = tuple[int | None, str | None]
"""A seat and its holder's nick. A nick alone will not do: it may pass to someone else within a round."""


def author(post: Entry) -> Author:
    return post.step.seat if post.step else None, post.nick


def retract_slips(entries: Sequence[Entry]) -> None:
    """An entry that the master has amended loses its words and is no move. It changes the entries."""
    latest: dict[tuple[str, int | None], Entry] = {}
    for entry in entries:
        if entry.step and entry.entered:
            seat = entry.phase, entry.step.seat
            if entry.entered.amend and (slip := latest.get(seat)):
                slip.text, slip.standing = "", False
                Posted(slip=True).add_to(slip)
            latest[seat] = entry


def in_force(entries: Iterable[Entry]) -> dict[Author, list[Entry]]:
    """By author, the post of the standing move, after the earlier ones that it adds to."""
    posts: dict[Author, list[Entry]] = {}
    for entry in entries:
        if entry.kind is Kind.POST and entry.standing:
            posts[author(entry)] = [*posts.get(author(entry), ()), entry] if entry.adds else [entry]
    return posts


def joined(posts: Sequence[Entry]) -> str:
    """A text that the next one repeats whole, as an edited post does, is given once."""
    texts = [post.text for post in posts if post.text]
    return "\n\n".join(
        text for text, later in zip(texts, [*texts[1:], ""], strict=False) if text not in later
    )
