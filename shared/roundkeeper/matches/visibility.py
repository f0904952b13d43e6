"""Who sees what of a match's log. Pages, answers, notices and exports show only what `visible` gives."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from roundkeeper.games import registry
from roundkeeper.games.protocol import Sight
from roundkeeper.matches import descriptions
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match, NewNick
from roundkeeper.matches.payloads import Narrated, Posted
from roundkeeper.matches.sight import sight
from roundkeeper.matches.tokens import ANYONE, Caller
from roundkeeper.pacing import paced

SHOWN = (
    *("seq", "at", "kind", "phase", "by", "via", "audience", "nick", "text", "reason", "data"),
    *("step", "standing", "events", "rolls", "opened", "closed"),
)


def visible(match: Match, entries: Iterable[Entry], viewer: Caller = ANYONE) -> list[Entry]:
    """Copies of the entries that the viewer may see, with the master's corrections applied.

    `entries` are whole phases, in order. A field that is not in `SHOWN` is left empty.
    """
    circle = match.seats[viewer.index].team if viewer.role == "player" else viewer.role
    unresolved = match.unresolved
    fields = (*SHOWN, "secret_rolls") if match.over and not unresolved else SHOWN
    hidden = Entry.model_fields.keys() - {*fields, "row", "edits"}
    empty = {name: Entry.model_fields[name].get_default(call_default_factory=True) for name in hidden}
    shown = [
        entry.model_copy(update=empty)
        for entry in paced(entries)
        if entry.audience in ("all", circle) or (entry.opens_up and entry.phase not in unresolved)
    ]
    descriptions.retract_slips(shown)
    descriptions.follow_edits(shown)
    for entry in shown:
        entry.row = entry.edits = ""
    _drop_withdrawn_words(shown, circle, _follow_authors(shown, match.new_nicks))
    return shown


def _follow_authors(entries: Sequence[Entry], new_nicks: Sequence[NewNick]) -> dict[int, Entry]:
    """Sign each post with the nick that its author had when its phase closed, as the phase's result does.

    Gives the master's latest correction of each post, by the post's number. A correction names the nick that
    the post bore just then.
    """
    posts: dict[str, list[Entry]] = defaultdict(list)
    closed: set[str] = set()
    corrections: dict[int, Entry] = {}
    changes: list[Entry | NewNick] = [*entries, *new_nicks]
    for one in sorted(changes, key=lambda one: one.seq):
        if isinstance(one, NewNick):
            for post in chain.from_iterable(posts[phase] for phase in posts.keys() - closed):
                if descriptions.author(post) == (one.seat, one.old):
                    post.nick = one.new
        elif one.kind is Kind.POST:
            posts[one.phase].append(one)
        elif one.kind is Kind.AMENDED:
            corrections |= {post.seq: one for post in posts[one.phase] if post.nick == one.nick}
        elif one.closed:
            closed.add(one.phase)
    return corrections


def _drop_withdrawn_words(
    entries: Sequence[Entry], circle: str | None, corrections: dict[int, Entry]
) -> None:
    """Walk back from the newest entry, so that later words have the say over earlier ones.

    Withdrawn are: a description that the master corrected or hid, an earlier narration, and for outsiders
    the description of a secret move that a later one from its seat replaced.
    """
    unused: dict[int, str] = {}
    replaced: set[tuple[str, int | None]] = set()
    narrated: set[tuple[str, str]] = set()
    for entry in reversed(entries):
        if entry.kind is Kind.AMENDED:
            unused[entry.seq], entry.text = entry.text, ""
        elif entry.kind is Kind.NARRATED:
            entry.text = "" if (entry.phase, Narrated.of(entry).part) in narrated else entry.text
            narrated.add((entry.phase, Narrated.of(entry).part))
        elif entry.kind is Kind.POST and entry.step:
            seat = entry.phase, entry.step.seat
            if correction := corrections.get(entry.seq):
                entry.text = unused.pop(correction.seq, "") if entry.standing and seat not in replaced else ""
                Posted(amended=True).add_to(entry)
            elif entry.standing and seat in replaced and entry.audience not in ("all", circle):
                entry.text = ""
            if entry.standing and not entry.adds:
                replaced.add(seat)


def match_sight(match: Match, viewer: Caller = ANYONE, shown: Sequence[Entry] = ()) -> Sight | None:
    """The game as the viewer sees it, or None before the start. `shown` is the open phase, from `visible`."""
    if match.state is None:
        return None
    game = registry.game(match.setup.game)
    rules, state = game.house_rules.model_validate(match.setup.rules), game.state.model_validate(match.state)
    seen = sight(
        game, rules, state, match.setup.teams, viewer.seat, names=[person.names for person in match.seats]
    )
    return replace(seen, moves={}, moved=(), expected=()) if match.over else with_texts(seen, shown)


def with_texts(seen: Sight, shown: Sequence[Entry]) -> Sight:
    in_force = descriptions.in_force(shown)
    texts = {author[1]: descriptions.joined(in_force.get(author, ())) for author in enumerate(seen.players)}
    moves = {
        nick: move | {"text": texts[nick]} if texts.get(nick) else move for nick, move in seen.moves.items()
    }
    return replace(seen, moves=moves)
