"""The master's routes for following a forum."""

from pydantic import Field

from roundkeeper import changes
from roundkeeper.following.record import Following, Problem
from roundkeeper.following.settings import FollowingSettings
from roundkeeper.games.protocol import Team
from roundkeeper.models import Input, Model, Time
from roundkeeper.times import stamp
from roundkeeper.usecases import following as use
from roundkeeper.usecases.threads import zone_of
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.lanes import Lane
from roundkeeper.web.routing import Route


class FollowedTopic(Model):
    url: str
    team: Team | None
    read_at: Time | None = Field(description="When it was last read whole.")
    problem: str | None = Field(description="Why it cannot be read, or written to.")
    warning: str | None = Field(description="Set for a team's topic that a guest can read.")


class FollowedAccount(Model):
    login: str


class Followed(Model):
    topics: list[FollowedTopic]
    account: FollowedAccount | None
    unattended: bool
    doubt_minutes: int | None
    reply: bool
    masters: list[str]
    timezone: str


def _answer(call: Call, following: Following) -> Followed:
    w, account = call.words, following.account

    def worded(*problems: Problem | None) -> str | None:
        return " ".join(problem.worded(w) for problem in problems if problem) or None

    held = Problem(key="following.held") if call.match.id in call.services.held else None
    topics = [
        FollowedTopic(
            url=topic.url,
            team=topic.team,
            read_at=stamp(topic.read_at) if topic.read_at else None,
            problem=worded(held, *following.problems_of(topic)),
            warning=w("following.is_public") if topic.is_public else None,
        )
        for topic in following.topics
    ]
    return Followed(
        topics=topics,
        account=account and FollowedAccount(login=account.login),
        timezone=zone_of(changes.load(call.services, call.match.id)[1]),
        **following.model_dump(include={"unattended", "doubt_minutes", "reply", "masters"}),
    )


def view(call: Call) -> Followed:
    """Get what the match follows, and how each topic was last read. The password is never given back."""
    return _answer(call, use.current(call.services, call.match.id))


def follow(call: Call) -> Followed:
    """Follow these topics, in place of any before. They are read at once."""
    wanted = call.body(FollowingSettings)
    if call.request.is_null("doubt_minutes"):
        wanted.doubt_minutes = None
    return _answer(call, call.run(use.follow_and_read, wanted))


def stop(call: Call) -> Response:
    """Stop following, and forget the password."""
    call.body(Input)
    call.run(use.stop)
    return Response(204)


PATH = "/api/matches/{match}/following"
ROUTES = [
    Route("GET", PATH, view, ("master",)),
    Route("PUT", PATH, follow, ("master",), FollowingSettings, lane=Lane.FETCHES),
    Route("DELETE", PATH, stop, ("master",), status=204),
]
