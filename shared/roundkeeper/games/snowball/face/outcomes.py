"""What a round did to one player: their own move, what flew at them, and how they stand."""

from collections.abc import Iterator

from roundkeeper.games.face import Report
from roundkeeper.games.snowball.face.telling import tell
from roundkeeper.words import Words


def of_player(report: Report, nick: str, w: Words) -> list[str]:
    parts = _own(report, nick, w), _incoming(report, nick, w), _state(report, nick, w)
    own, incoming, state = (" ".join(part) for part in parts)
    if not own and not incoming and nick in report.before.moves:
        own = w("outcome.untouched" if report.played else "outcome.unplayed")
    return [line for line in (own, incoming, state) if line]


def _own(report: Report, nick: str, w: Words) -> Iterator[str]:
    """Lines on how the player's own move went, and then their free attack."""
    for event in (*report.events, *report.earlier):
        kind, is_own = event["type"], event.get("player") == nick
        if kind in ("landing", "free_attack") and is_own:
            yield w(f"outcome.{kind}_{'hit' if event['damage'] else 'miss'}", **event)
        elif kind == "hero" and event["thrower"] == nick:
            yield w("outcome.taken_by_hero", **event)
        elif kind in ("hindrance", "hero", "no_hero", "missed") and is_own:
            yield tell(event, report.after.teams, w)


def _incoming(report: Report, nick: str, w: Words) -> Iterator[str]:
    for event in (*report.earlier, *report.events):
        if event["type"] in ("landing", "free_attack") and event["target"] == nick:
            yield w("outcome.hit_by" if event["damage"] else "outcome.missed_by", **event)
        elif event["type"] == "hero" and event["ally"] == nick:
            yield w("outcome.covered", **event)


def _state(report: Report, nick: str, w: Words) -> Iterator[str]:
    player = report.after.players[nick]
    if player["status"] == "active":
        yield w("outcome.health", hp=player["hp"])
    changes = [
        tell(event, report.after.teams, w)
        for event in (*report.earlier, *report.events)
        if event["type"] in ("wounded", "knocked_out", "frozen") and event["player"] == nick
    ]
    yield from changes[-1:] if changes or player["status"] == "active" else [w("outcome.out", player=nick)]
