"""What a player sends."""

from roundkeeper.changes import Done
from roundkeeper.games import registry
from roundkeeper.games.protocol import Move
from roundkeeper.matches.posting import Note, ProxyPost
from roundkeeper.models import Json
from roundkeeper.usecases import posting
from roundkeeper.web.api.answers import Receipt, receipt, receipt_fields
from roundkeeper.web.call import Call
from roundkeeper.web.lanes import Lane
from roundkeeper.web.routing import Route


def _post_receipt(call: Call, done: Done, body: Json) -> Receipt:
    """A post's receipt, with how it did less than it asked. The game's face is loaded only to word that."""
    entry, game = done.entry, registry.game(done.match.setup.game)
    shortfalls = [] if entry else [call.words("entry.repeated")]
    if entry and any(event["type"] in game.shortfalls for event in entry.events):
        shortfalls += call.log_view().wording.shortfalls(entry)
    if entry and body.get("final") and not entry.standing:
        shortfalls.append(call.words("entry.not_final"))
    return Receipt(**receipt_fields(done), shortfalls=shortfalls)


def post(call: Call) -> Receipt:
    """Post a move.

    The body is a post of the match's game. `final` marks the move as one that the player will not change.
    From the deadline on, and for any round but the open one, the post is refused as `round_closed`.
    """
    body = call.request.json
    return _post_receipt(call, call.run(posting.post, call.params["round"], body), body)


def post_for(call: Call) -> Receipt:
    """Post for a player who sent their move elsewhere. It is marked as the master's.

    If its `key` was entered before, nothing changes and `receipt` is null.
    """
    proxy = call.body(ProxyPost)
    return _post_receipt(call, call.run(posting.post_for, call.params["round"], proxy), proxy.post)


def note(call: Call) -> Receipt:
    """Write a note for one's team, in a game with secret moves. It is never published."""
    return receipt(call.run(posting.note, call.body(Note)))


ROUTES = [
    Route("POST", "/api/matches/{match}/rounds/{round}/posts", post, ("player",), Move, 201, lane=Lane.POSTS),
    Route("POST", "/api/matches/{match}/rounds/{round}/post-for", post_for, ("master",), ProxyPost, 201),
    Route("POST", "/api/matches/{match}/notes", note, ("player",), Note, 201, lane=Lane.POSTS),
]
