"""Creating, viewing, listing and erasing matches."""

from dataclasses import asdict

from pydantic import ConfigDict, Field

from roundkeeper.changes import Done
from roundkeeper.games.dice import commitment
from roundkeeper.games.protocol import TEAMS
from roundkeeper.links import site_path
from roundkeeper.matches import people, succession
from roundkeeper.matches.channels import introduction
from roundkeeper.matches.creation import NewMatch
from roundkeeper.matches.model import Moves, Person, Setup, Status
from roundkeeper.matches.visibility import match_sight
from roundkeeper.models import Json, Model, Time
from roundkeeper.refusal import Refused
from roundkeeper.reports import bbcode
from roundkeeper.text import fold
from roundkeeper.times import stamp
from roundkeeper.usecases import creating, next_match
from roundkeeper.usecases.issuing import first_links
from roundkeeper.web.api.answers import Link, NewWebhook
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.routing import Route


class Created(Model):
    """A new match with its links. A late repeat leaves out those that have been replaced since."""

    id: str
    url: str
    master: Link | None
    masters: dict[str, Link] = Field(description="The other masters of a next match, by name.")
    players: dict[str, Link]
    invitation: Link | None
    webhooks: list[NewWebhook]
    warnings: list[str] = Field(
        description="House rules that make little sense together, in the match's language."
    )


class Card(Model):
    model_config = ConfigDict(extra="allow")
    id: str
    game: str
    title: str
    teams: dict[str, str]
    created: Time
    status: Status
    round: int | None
    result: str | None = Field(None, description="The team that has won, or `draw`.")


class Listed(Model):
    matches: list[Card]


class Match(Setup):
    """A match as the caller may see it. The fields from `seats` on are for a master only."""

    id: str
    url: str
    status: Status
    starts_at: Time | None = Field(description="When the first round opens or opened, if it was scheduled.")
    deadline: Time | None
    dice_wait: bool = Field(description="Whether posting has closed, and the dice wait for the master.")
    moves_by: Moves = Field(description="The `moves` with which the match was created.")
    days_off: list[str]
    weekdays_off: list[int]
    phase: str | None
    commitment: str | None
    resolved: list[str]
    me: str | None
    state: Json | None
    extras: Json
    moves: dict[str, Json]  # type: ignore[assignment]
    moved: list[str]
    expected: list[str]
    bots: list[str]
    line_up: dict[str, list[str]] = Field(description="By team, who is to play in a scheduled match.")
    names: dict[str, list[str]] = Field(description="By nick, for the players who have other names.")
    history: list[Json]
    seats: list[Json] = Field(default_factory=list)
    reserve: list[Json] = Field(default_factory=list)
    frozen: list[str] = Field(default_factory=list, description="Those whose seat `thaw` would bring back.")
    masters: list[str] = Field(default_factory=list)
    timed: list[Json] = Field(default_factory=list)
    spoilers: bool = False
    failures: int = 0


class ForumPosts(Model):
    opening: str | None
    announcements: list[str]


def create(call: Call) -> Created:
    """Create a match.

    The first round opens at once, unless `signup` or `starts_at` is set.
    Tokens and secrets are shown only here.
    """
    if fold(str(call.request.json.get("language"))) == "en":
        call.usual_language = "en"
    wanted = call.body(NewMatch)
    call.game = wanted.game
    return _created(call, creating.create_match(call.services, call.attempt, wanted))


def create_next(call: Call) -> Created:
    """Create the match that follows this finished one, with its teams, rules, settings and channels."""
    changes = call.body(succession.NextMatch)
    wanted = succession.with_changes(call.match, changes)
    call.game = wanted.game
    done = next_match.create(call.services, call.match, call.attempt, wanted, changes.kept)
    return _created(call, done)


def _created(call: Call, done: Done) -> Created:
    match = done.match
    call.answer_headers["location"] = f"/api/matches/{match.id}"
    return Created(
        id=match.id,
        url=call.services.settings.site_url + site_path(match.id),
        **asdict(first_links(call.services, done)),
        webhooks=[NewWebhook(**introduction(channel)) for channel in match.channels if channel.since == 1],
        warnings=creating.rule_warnings(match.setup, match.setup.language),
    )


def listed(call: Call) -> Listed:
    """List the matches that chose to be listed."""
    cards = [card | {"created": stamp(card["created"])} for card in call.services.records.listed()]
    for card in cards:
        card.pop("front", None)
    return Listed(matches=[Card(**card) for card in cards])


def view(call: Call) -> Match:
    """View a match, cut down to what the token's holder, or the public, may see."""
    match, log_view = call.match, call.log_view()
    phase_view = None if match.over else log_view.phase_view(match.current).shortened()
    sight = match_sight(match, call.caller, phase_view.shown if phase_view else ())
    return Match(
        id=match.id,
        **match.setup.model_dump(exclude={"moves"}),
        moves_by=match.setup.moves,
        url=log_view.wording.url(),
        status=match.status,
        starts_at=stamp(match.starts_at) if match.starts_at else None,
        deadline=stamp(match.deadline) if match.deadline else None,
        dice_wait=match.dice_wait(call.services.clock.now()),
        days_off=match.days_off,
        weekdays_off=match.weekdays_off,
        phase=match.phase.id if match.phase else None,
        commitment=commitment(match.phase.seed) if match.phase else None,
        resolved=match.resolved,
        me=sight.me if sight else _expected_as(call),
        state=sight.state if sight else None,
        extras=sight.extras if sight else {},
        moves=dict(sight.moves) if sight else {},
        moved=list(sight.moved) if sight else [],
        expected=list(sight.expected) if sight else [],
        bots=[person.nick for person in match.seats if person.bot],
        line_up={
            team: [one.nick for one in match.picked if one.team == team] for team in TEAMS if match.picked
        },
        names={person.nick: person.names for person in match.seats or match.picked if person.names},
        history=phase_view.history() if phase_view else [],
        **(_for_master(call) if call.caller.role == "master" else {}),
    )


def _expected_as(call: Call) -> str | None:
    """The caller's nick, if they are in a team of a scheduled match."""
    person = call.match.reserve[call.caller.index] if call.caller.role == "reserve" else None
    return person.nick if person and person in call.match.picked else None


def _for_master(call: Call) -> Json:
    match = call.match

    def shown(persons: list[Person]) -> list[Json]:
        return [
            one.model_dump(
                include={
                    "nick",
                    "names",
                    "team",
                    "role",
                    "captain",
                    "seen",
                    "bot",
                    "withdrawn",
                    "asks_to_leave",
                }
            )
            for one in persons
        ]

    return {
        "seats": shown(match.seats),
        "reserve": shown(match.reserve),
        "frozen": people.frozen(match),
        "masters": [master.nick for master in match.masters],
        "timed": [
            {"ruling": one.ruling, "at": "random" if one.random else stamp(one.at)} for one in match.timed
        ],
        "spoilers": match.forum.spoilers,
        "failures": call.stored.failures if call.stored else 0,
    }


def forum(call: Call) -> ForumPosts:
    """Get BBCode for the open round: its opening post, and a post for each ruling so far, newest first."""
    match = call.match
    phase_view = call.log_view().phase_view(match.current)
    sight = match_sight(match)
    if sight is None:
        raise Refused("not_started")
    opening = None if match.over else bbcode.opening(phase_view, sight)
    return ForumPosts(opening=opening, announcements=bbcode.announcements(phase_view))


def erase(call: Call) -> Response:
    """Erase a match with its log and its pages. This cannot be undone."""
    creating.erase_match(call.services, call.match.id)
    return Response(204)


def erased_already(call: Call) -> Response | None:
    """Answer 204 to a repeated erasure: a request with an idempotency key, for a match that is erased."""
    is_repeat = "idempotency-key" in call.request.headers
    return Response(204) if is_repeat and creating.was_erased(call.services, call.params["match"]) else None


ROUTES = [
    Route("POST", "/api/matches", create, ("operator", "host"), NewMatch, 201),
    Route("GET", "/api/matches", listed),
    Route("GET", "/api/matches/{match}", view),
    Route(
        "DELETE", "/api/matches/{match}", erase, ("master", "operator"), status=204, shortcut=erased_already
    ),
    Route("POST", "/api/matches/{match}/next", create_next, ("master",), succession.NextMatch, 201),
    Route("GET", "/api/matches/{match}/forum", forum),
]
