"""`roundkeeper master`: a master's everyday actions, through a server's API."""

from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from roundkeeper import strict_json
from roundkeeper.cli import master_telling as telling
from roundkeeper.cli import master_thread
from roundkeeper.cli.files import print_json, read_json
from roundkeeper.cli.master_server import LINK_VARIABLE, Failed, Server
from roundkeeper.matches import calendar
from roundkeeper.models import Json
from roundkeeper.reports.parts import in_parts
from roundkeeper.text import find_name, fold
from roundkeeper.times import stamp
from roundkeeper.words import Words

app = typer.Typer(help="Create and run matches on a server.", no_args_is_help=True)

Link = Annotated[
    str | None,
    typer.Option(
        envvar=LINK_VARIABLE,
        help="The console's link, or an organiser's. Any other address takes the operator's token.",
    ),
]
Reason = Annotated[str | None, typer.Option(help="Players will see it.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Reopen = Annotated[
    bool, typer.Option("--reopen", help="While the dice wait, open the round for posting again.")
]
Deadline = Annotated[str | None, typer.Option(metavar="TIME", help="For the open round, as for `deadline`.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the server's answer.")]
At = Annotated[
    str | None, typer.Option(metavar="TIME", help="Later and in secret: `random`, or as for `deadline`.")
]
Fields = Annotated[
    str, typer.Argument(help="A JSON object, a file that holds one, or - for the standard input.")
]


def _confirm(yes: bool, question: str, **details: object) -> None:
    if not yes:
        typer.confirm(Words("en")(f"master.ask_{question}", **details), abort=True, err=True)


def _fields(given: str) -> Json:
    is_inline = given.lstrip().startswith("{")
    fields = strict_json.loads(given) if is_inline else read_json(given)
    if not isinstance(fields, dict):
        raise Failed("no_object")
    return fields


def _time(server: Server, typed: str) -> str:
    """A typed time for the API.

    A day with a clock time is in the match's zone; anything else is passed on.
    """
    parts = typed.split()
    if len(parts) != 2 or len(parts[1]) > len("22:00"):
        return typed
    return stamp(calendar.read_moment(server.about("GET")["timezone"], *parts))


def _rule(link: str | None, method: str, name: str, body: Json) -> None:
    server = Server.at(link)
    telling.receipt(server, server.about(method, f"/{quote(name, safe='')}", body))


@app.command()
def create(file: Path, link: Link = None, as_json: AsJson = False) -> None:
    """Create a match from a JSON file, and print its links. They are shown only once."""
    telling.created(Server.at(link).ask("POST", "/api/matches?lang=en", _fields(str(file))), as_json)


@app.command()
def host(name: Annotated[str, typer.Argument(help="For your own list.")] = "", link: Link = None) -> None:
    """Issue a link that creates matches without the operator's token."""
    telling.say(Server.at(link).ask("POST", "/api/hosts?lang=en", {"name": name})["link"])


@app.command()
def show(link: Link = None, as_json: AsJson = False) -> None:
    """Show the round, the deadline, who has moved, and the position."""
    telling.match(Server.at(link).about("GET"), as_json)


def _reopening(link: str | None, reopen: bool, yes: bool) -> Json:
    """The request's `reopen` field, which is sent only if the dice wait and the master agrees."""
    view = Server.at(link).about("GET") if reopen else {}
    if not view.get("dice_wait"):
        return {}
    _confirm(yes, "reopen", round=view["phase"])
    return {"reopen": True}


def _deadline(link: str | None, time: str | None) -> Json:
    return {} if time is None else {"deadline": _time(Server.at(link), time)}


@app.command()
def start(
    time: Annotated[
        str, typer.Argument(help="`now`, a time as for `deadline`, or `none` to take the time back.")
    ] = "now",
    link: Link = None,
    reason: Reason = None,
    yes: Yes = False,
) -> None:
    """Open the first round now, or set or move the time at which it opens."""
    if fold(time) == "now":
        _confirm(yes, "start")
        _rule(link, "POST", "start", {})
    elif fold(time) == "none":
        _rule(link, "POST", "cancel-start", {"reason": reason})
    else:
        _rule(link, "PUT", "start", {"starts_at": _time(Server.at(link), time), "reason": reason})


@app.command()
def pause(link: Link = None, reason: Reason = None, reopen: Reopen = False, yes: Yes = False) -> None:
    """Stop the clock."""
    _rule(link, "POST", "pause", {"reason": reason, **_reopening(link, reopen, yes)})


@app.command()
def resume(link: Link = None, reason: Reason = None, deadline: Deadline = None) -> None:
    """Go on after a pause, by default with at least a whole round's time."""
    _rule(link, "POST", "resume", {"reason": reason, **_deadline(link, deadline)})


@app.command()
def deadline(
    time: Annotated[str, typer.Argument(help="'2026-01-11 21:30' in the match's zone, or RFC 3339.")],
    link: Link = None,
    reason: Reason = None,
    reopen: Reopen = False,
    yes: Yes = False,
) -> None:
    """Move the open round's deadline."""
    _rule(
        link, "PUT", "deadline", {"reason": reason, **_deadline(link, time), **_reopening(link, reopen, yes)}
    )


@app.command()
def days_off(
    days: Annotated[
        list[str], typer.Argument(help="All of them: dates, ranges as FIRST..LAST, mon to sun; or `none`.")
    ],
    link: Link = None,
    reason: Reason = None,
    deadline: Deadline = None,
    reopen: Reopen = False,
    yes: Yes = False,
) -> None:
    """Set the days on which no round closes, in place of those that were set."""
    week, typed = Words("en")("time.weekdays").lower().split(), [fold(day) for day in days]
    body = {
        "days": [day for day in typed if day not in (*week, "none")],
        "weekdays": [week.index(day) + 1 for day in typed if day in week],
        "reason": reason,
    }
    _rule(link, "PUT", "days-off", body | _deadline(link, deadline) | _reopening(link, reopen, yes))


@app.command()
def wait(minutes: int, link: Link = None, reason: Reason = None) -> None:
    """Set how long the dice wait for the master after each deadline."""
    _rule(link, "PUT", "wait", {"wait_minutes": minutes, "reason": reason})


@app.command()
def end_round(link: Link = None, reason: Reason = None, yes: Yes = False) -> None:
    """End the open round now, or let the dice stop waiting."""
    view = Server.at(link).about("GET")
    if view["status"] == "open":
        question = "end_forum_round" if view.get("moves_by") == "forum" else "end_round"
        _confirm(yes, question, round=view["phase"], nicks=telling.waiting(view) or "—")
    _rule(link, "POST", "end-round", {"round": view["phase"], "reason": reason})


@app.command()
def substitute(
    out: str,
    newcomer: Annotated[str, typer.Argument(help="A new nick, or that of a reserve.")],
    link: Link = None,
    bot: Annotated[bool, typer.Option("--bot", help="The newcomer is a bot.")] = False,
    thaw: Annotated[bool, typer.Option("--thaw", help="Bring a frozen seat back into play.")] = False,
    reason: Reason = None,
    yes: Yes = False,
) -> None:
    """Give a player's seat to a newcomer, and print the newcomer's link."""
    if not (thaw or yes) and find_name(Server.at(link).about("GET").get("frozen", []), out) is not None:
        thaw = typer.confirm(Words("en")("people.frozen"), default=True, err=True)
    _confirm(yes, "substitute", out=out, nick=newcomer)
    body = {"out": out, "in": newcomer, "bot": bot, "thaw": thaw or None, "reason": reason}
    _rule(link, "POST", "substitute", body)


@app.command()
def rename(player: str, nick: str, link: Link = None, reason: Reason = None) -> None:
    """Correct a nick. The player's link, move and figures stay."""
    _rule(link, "POST", "rename", {"player": player, "nick": nick, "reason": reason})


@app.command()
def names(
    player: str,
    others: Annotated[list[str] | None, typer.Argument(help="All of them. Left out: none.")] = None,
    link: Link = None,
) -> None:
    """Set the other names that posts call a player by."""
    _rule(link, "PUT", "names", {"player": player, "names": others or []})


@app.command()
def rename_team(
    team: Annotated[str, typer.Argument(help="Its present name, or a or b.")],
    name: str,
    link: Link = None,
    reason: Reason = None,
) -> None:
    """Rename a team on all the match's pages."""
    teams = Server.at(link).about("GET")["teams"]
    found = find_name(list(teams.values()), team)
    side = team if found is None else list(teams)[found]
    _rule(link, "POST", "rename", {"team": side, "name": name, "reason": reason})


@app.command()
def rename_match(title: str, link: Link = None, reason: Reason = None) -> None:
    """Give the match another title."""
    _rule(link, "POST", "rename", {"title": title, "reason": reason})


@app.command()
def remove_master(name: str, link: Link = None, reason: Reason = None, yes: Yes = False) -> None:
    """Remove a co-master."""
    _confirm(yes, "remove_master", nick=name)
    _rule(link, "POST", "remove-master", {"name": name, "reason": reason})


@app.command("next")
def next_match(changes: Fields = "{}", link: Link = None, as_json: AsJson = False, yes: Yes = False) -> None:
    """Create the match that follows this finished one: the same, but for the fields that are given."""
    body = _fields(changes)
    _confirm(yes, "next")
    telling.created(Server.at(link).about("POST", "/next", body), as_json)


@app.command()
def rule(
    name: Annotated[str, typer.Argument(help="As in the API, such as correct, drop or penalty.")],
    fields: Fields = "{}",
    link: Link = None,
    at: At = None,
    reason: Reason = None,
    yes: Yes = False,
) -> None:
    """Make one of the game's own rulings."""
    options = {"at": at and _time(Server.at(link), at), "reason": reason}
    body = _fields(fields) | {option: value for option, value in options.items() if value}
    _confirm(yes, "rule", name=name)
    _rule(link, "POST", fold(name), body)


@app.command()
def announce(link: Link = None, at: At = None, reason: Reason = None, yes: Yes = False) -> None:
    """Announce enchanted snowballs."""
    rule("announce", '{"announce": "enchanted"}', link, at, reason, yes)


@app.command()
def post_for(
    player: str,
    post: Fields,
    link: Link = None,
    phase: Annotated[str | None, typer.Option("--round", help="Refuse unless this round is open.")] = None,
    reason: Reason = None,
    amend: Annotated[bool, typer.Option("--amend", help="Mend your latest entry for this player.")] = False,
) -> None:
    """Post for a player who sent their move elsewhere."""
    server = Server.at(link)
    body: Json = {"player": player, "post": _fields(post), "reason": reason}
    body |= {"amend": True} if amend else {}
    phase = quote(phase or server.about("GET")["phase"] or "0", safe="")
    telling.receipt(server, server.about("POST", f"/rounds/{phase}/post-for", body))


@app.command()
def take_back(
    player: Annotated[str | None, typer.Argument(help="Whose latest entry of yours is undone.")] = None,
    link: Link = None,
    ruling: Annotated[str | None, typer.Option(help="In place of a player: such as `announce`.")] = None,
    reason: Reason = None,
) -> None:
    """Take back your latest entry for a player, or an announcement, before the dice are rolled."""
    _rule(link, "POST", "take-back", {"player": player, "ruling": ruling and fold(ruling), "reason": reason})


@app.command()
def thread(
    file: Annotated[
        str, typer.Argument(help="A copied or saved thread, - for the standard input, or an address.")
    ],
    link: Link = None,
    timezone: Annotated[str | None, typer.Option(help="In which the forum shows its times.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Of the file, if not UTF-8 or UTF-16.")] = None,
    also: Annotated[
        list[int] | None, typer.Option(help="Enter this doubtful row too, as it was read.")
    ] = None,
    yes: Yes = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the rows, and enter nothing.")] = False,
) -> None:
    """Show how a forum thread's posts are read, and enter the sure ones after asking."""
    server, body = Server.at(link), master_thread.source(file, encoding) | {"timezone": timezone}
    phase = server.about("GET")["phase"] or "0"
    found = server.about("POST", f"/rounds/{phase}/thread", body | {"hold": True})
    if as_json:
        print_json(found)
    else:
        master_thread.show(found)
        master_thread.enter(server, phase, body, found["rows"], also or [], yes=yes)


@app.command()
def reissue(
    player: Annotated[str | None, typer.Argument(help="Left out: the master's own link.")] = None,
    link: Link = None,
    invitation: Annotated[bool, typer.Option("--invitation", help="The link for signing up.")] = False,
    reason: Reason = None,
    yes: Yes = False,
) -> None:
    """Replace a link, and print the new one."""
    _confirm(yes, "reissue" if player else "invitation" if invitation else "own", nick=player)
    _rule(link, "POST", "reissue", {"player": player, "invitation": invitation, "reason": reason})


@app.command()
def bbcode(
    what: Annotated[
        str | None,
        typer.Argument(help="A round, opening, announcements or summary. Left out: the last round."),
    ] = None,
    link: Link = None,
    part: Annotated[int | None, typer.Option(min=1, help="Of a post that is too long for a forum.")] = None,
) -> None:
    """Print a post for the forum."""
    server = Server.at(link)
    view = server.about("GET")
    latest = "summary" if view["status"] == "finished" else "opening"
    ready = [*view["resolved"], "announcements", latest] if view["state"] else []
    what = fold(what) if what else view["resolved"][-1] if view["resolved"] else None
    if what not in ready:
        raise Failed("no_post", ready=", ".join(ready) or "—")
    if what in ("opening", "announcements"):
        posts = server.ask("GET", f"/api/matches/{view['id']}/forum")[what]
        return _print_post(posts, part) if what == "opening" else telling.say(*posts)
    name = "summary.bbcode.txt" if what == "summary" else f"rounds/{what}.bbcode.txt"
    return _print_post(server.page(name).rstrip(), part)


def _print_post(post: str, part: int | None) -> None:
    parts = in_parts(post)
    if part and part > len(parts):
        raise Failed("no_part", last=len(parts))
    telling.say(parts[part - 1] if part else post)
    if not part and len(parts) > 1:
        typer.echo(Words("en")("master.in_parts", last=len(parts)), err=True)
