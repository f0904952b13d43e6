"""`serve --demo`: a match of each game under way, with one seat for the visitor and bots in the rest."""

import secrets
from collections.abc import Iterator
from random import Random

from roundkeeper import changes
from roundkeeper.games import registry
from roundkeeper.idempotency import Attempt
from roundkeeper.links import site_path
from roundkeeper.matches import roster, timing, tokens
from roundkeeper.matches.creation import NewMatch
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.visibility import match_sight
from roundkeeper.models import parse
from roundkeeper.server.host import Host
from roundkeeper.usecases import creating, issuing, organisers, posting, rulings
from roundkeeper.words import Words

ROUNDS_PLAYED = 2


def start(host: Host) -> Iterator[str]:
    """Gives what is to be printed."""
    for game in registry.names():
        w = Words("en", registry.folder(game))
        yield w("demo.links", game=w("game.name"), **_play(host, game))
    made = organisers.add_organiser(
        host.services, _by(host, Caller("operator")), organisers.NewHost(name="demo")
    )
    yield Words("en")("demo.more", organiser=made.link, front=host.services.settings.site_url)


def _by(host: Host, caller: Caller | None) -> Attempt:
    assert caller
    return Attempt(caller, host.services.clock.now(), secrets.token_hex(16))


def _play(host: Host, game: str) -> dict[str, str]:
    services, w = host.services, Words("ru", registry.folder(game))
    teams = roster.with_bots(registry.game(game), w("page.newcomer"), None, w("page.bot_names").split())
    rules = registry.game(game).practice_rules
    wanted = parse(NewMatch, {"game": game, "teams": teams, "rules": rules, "listed": True, "auto_end": True})
    done = creating.create_match(services, _by(host, Caller("operator")), wanted)
    links = issuing.first_links(services, done)
    (visitor,), master = links.players.values(), links.master
    assert master
    player, referee = (tokens.identify(done.match, one.token) for one in (visitor, master))
    for _ in range(ROUNDS_PLAYED):
        host.worker.drain()
        stored, match = changes.load(services, done.match.id)
        sight = match_sight(match, player or tokens.ANYONE)
        if sight is None or match.phase is None:
            break
        if post := registry.bot(game).play(sight, Random()):
            posting.post(services, stored, _by(host, player), match.phase.id, post | {"text": w("demo.text")})
        rulings.end_round(services, stored, _by(host, referee), timing.EndRound())
    host.worker.drain()
    page = services.settings.site_url + site_path(done.match.id)
    return {"player": visitor.link, "master": master.link, "page": page}
