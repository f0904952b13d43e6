"""Following a forum: its topics and account, and what the latest reading found."""

from roundkeeper.following import record
from roundkeeper.following.record import Following
from roundkeeper.following.settings import DOUBT_MINUTES, FollowingRefused, FollowingSettings
from roundkeeper.games import registry
from roundkeeper.games.face import Form, whole_number
from roundkeeper.games.protocol import TEAMS
from roundkeeper.limits import TOPICS
from roundkeeper.matches.model import Match
from roundkeeper.models import Json, parse
from roundkeeper.store import board
from roundkeeper.text import one_line
from roundkeeper.threads.topics import TopicAddress
from roundkeeper.usecases import following as use
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.lanes import Lane
from roundkeeper.web.pages.console.section import Section, Values
from roundkeeper.web.pages.console.thread import hand_over_values
from roundkeeper.web.pages.forms import FormRefused


def _stored(call: Call) -> Following | None:
    return record.key(call.match.id).read(call.services.table) if call.match.forum.following else None


def _starting_from(call: Call) -> Following | None:
    """The settings that fill the form: the match's own, or else those of the match before it."""
    return _stored(call) or use.offered(call.services, call.match.id)


def _slots(match: Match, following: Following | None) -> list[tuple[str, str]]:
    """The form's fields for topics, each as its team and address: those that are set, and the usual ones."""
    usual, is_own = (
        ("", *TEAMS) if registry.game(match.setup.game).secret_moves else ("",),
        match.forum.following,
    )
    slots: list[tuple[str, str]] = [
        (one.team or "", one.url)
        for one in (following.topics if following else ())
        if is_own or one.team in usual[1:]
    ]
    slots += [(team, "" if team or is_own else match.forum.url) for team in usual if team not in dict(slots)]
    return sorted(slots, key=lambda slot: slot[0])[:TOPICS]


def front_values(call: Call) -> Values:
    following = _stored(call)
    marks = board.marks(call.services.table, call.match) if following else {}
    return {
        "following": following,
        "is_held": call.match.id in call.services.held,
        "doubted": [nick for nick, mark in marks.items() if mark.kind in ("guess", "refused")],
    }


def view(call: Call) -> Values:
    values, following = front_values(call), _starting_from(call)
    minutes = following.doubt_minutes if following else DOUBT_MINUTES[call.match.setup.pace]
    more: Values = {"slots": _slots(call.match, following), "doubt_minutes": minutes, "most_topics": TOPICS}
    more["usual"] = following
    more["has_announcements"] = bool(registry.game(call.match.setup.game).timed_rulings)
    return values | hand_over_values(call) | more


def _wanted(form: Form) -> FollowingSettings:
    rows = [name.removeprefix("url-") for name in form if name.startswith("url-") and form[name].strip()]
    if not rows:
        raise FormRefused("following.no_topic")
    login, password = one_line(form.get("login", "")), form.get("password", "").strip()
    wanted: Json = {
        "topics": [{"url": form[f"url-{row}"], "team": form.get(f"team-{row}") or None} for row in rows],
        "account": {"login": login, "password": password or None} if login or password else None,
        "unattended": bool(form.get("unattended")),
        "reply": bool(form.get("reply")),
        "masters": form.get("masters", "").replace("\n", ",").split(","),
        "timezone": form.get("timezone") or None,
    }
    if form.get("doubts_wait"):
        wanted["doubt_minutes"] = None
    elif (minutes := whole_number(form, "doubt_minutes")) is not None:
        wanted["doubt_minutes"] = minutes
    return parse(FollowingSettings, wanted)


def follow(call: Call) -> Response:
    """Start following as the form says. Unlike the API, it refuses an account that has no usable password."""
    wanted, before = use.checked_for(call.services, _wanted(call.request.form)), _starting_from(call)
    if wanted.account and not wanted.account.password:
        forum = TopicAddress.read(wanted.topics[0].url).forum
        if not (before and before.has_password_of(wanted.account.login, forum)):
            raise FollowingRefused("no_password")
    call.run(use.follow_and_read, wanted)
    return _back(call, "follow")


def read_now(call: Call) -> Response:
    use.read_now(call.services, call.match)
    return _back(call, "")


def stop(call: Call) -> Response:
    call.run(use.stop)
    return _back(call, "unfollow")


def _back(call: Call, done: str) -> Response:
    return redirect(call.keeping_language(call.request.path, done and f"done={done}"))


SECTION = Section(
    "following",
    ["/following"],
    view,
    {"follow": follow, "read": read_now, "unfollow": stop},
    fields=r"(url|team)-\d|login|password|unattended|reply|masters|timezone|doubt_minutes|doubts_wait",
    lane=Lane.FETCHES,
)
