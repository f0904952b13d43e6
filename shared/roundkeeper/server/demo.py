"""`serve --demo`: a match of each game and a cup, with one seat for the visitor and bots in the rest."""

import secrets
from collections.abc import Iterator
from random import Random

from roundkeeper import changes
from roundkeeper.games import registry
from roundkeeper.idempotency import Attempt
from roundkeeper.links import season_folder, site_path
from roundkeeper.matches import roster, timing, tokens
from roundkeeper.matches.creation import NewMatch
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.visibility import match_sight
from roundkeeper.models import Json, parse
from roundkeeper.seasons.creation import NewSeason
from roundkeeper.server.host import Host
from roundkeeper.usecases import creating, issuing, organisers, posting, rulings, seasons
from roundkeeper.words import Words

ROUNDS_PLAYED = 2
LONGEST_MATCH = 30


def start(host: Host) -> Iterator[str]:
    """Create the demo's matches, cup and organiser, and give the lines to print."""
    for game in registry.names():
        w = Words("en", registry.folder(game))
        yield w("demo.links", game=w("game.name"), **_play(host, game))
    yield Words("en")("demo.season", **_cup(host))
    made = organisers.add_organiser(
        host.services, _by(host, Caller("operator")), organisers.NewHost(name="demo")
    )
    yield Words("en")("demo.more", organiser=made.link, front=host.services.settings.site_url)


def _by(host: Host, caller: Caller | None) -> Attempt:
    assert caller
    return Attempt(caller, host.services.clock.now(), secrets.token_hex(16))


def _cup(host: Host) -> dict[str, str]:
    """A cup in which one semi-final has been played out by bots, and the visitor's is open."""
    services, w, game = host.services, Words("ru"), registry.names()[0]
    roles = registry.game(game).roles or (None,) * roster.BOT_TEAM
    nicks = roster.bot_nicks(w("page.bot_names").split(), ())
    teams: list[Json] = [
        {"name": name, "players": [{"nick": next(nicks), "role": role, "bot": True} for role in roles]}
        for name in w("demo.teams").split()
    ]
    teams[0]["players"][0] = {"nick": w("page.newcomer"), "role": roles[0]}
    shared = {"rules": registry.game(game).practice_rules, "listed": True, "auto_end": True}
    wanted = parse(
        NewSeason, {"title": w("demo.cup"), "game": game, "format": "cup", "teams": teams, "match": shared}
    )
    season = seasons.create_season(services, attempt := _by(host, Caller("operator")), wanted)
    visitor, director = (
        seasons.issued(services, season, attempt, one) for one in (season.people[0], season.masters[0])
    )
    assert visitor and director and season.fixtures[1].match
    for _ in range(LONGEST_MATCH):
        host.worker.drain()
        stored, match = changes.load(services, season.fixtures[1].match.id)
        if match.over:
            break
        rulings.end_round(
            services, stored, _by(host, tokens.identify(match, director.token)), timing.EndRound()
        )
    host.worker.drain()
    page = services.settings.site_url + site_path(season_folder(season.id))
    return {"player": visitor.link, "director": director.link, "page": page}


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
