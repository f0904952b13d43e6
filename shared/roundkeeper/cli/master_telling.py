"""What the master's commands print."""

from datetime import datetime
from zoneinfo import ZoneInfo

import typer

from roundkeeper.cli import files
from roundkeeper.cli.master_server import Server
from roundkeeper.games import registry
from roundkeeper.games.protocol import Sight
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.times import read_time
from roundkeeper.words import Words


def say(*lines: str) -> None:
    """Print the lines that are not empty."""
    for line in filter(None, lines):
        files.say(line)


def waiting(view: Json) -> str:
    return ", ".join(nick for nick in view["expected"] if nick not in view["moved"])


def _words(view: Json) -> Words:
    return Words("en", registry.folder(view["game"]))


def _time(view: Json, time: str) -> str:
    there = datetime.fromtimestamp(read_time(time), ZoneInfo(view["timezone"]))
    return f"{there:%Y-%m-%d %H:%M} {view['timezone']}"


def _status(view: Json) -> str:
    w, result = _words(view), view["state"] and view["state"]["result"]
    if view["status"] == "signup":
        return w("report.lobby")
    if view["status"] == "scheduled":
        return w("log.start_moved_starts_at", time=_time(view, view["starts_at"]))
    if result in view["teams"]:
        return w("report.winner", team=view["teams"][result])
    if view["status"] == "finished":
        return w("report.draw" if result else "report.abandoned")
    clock = w("page.until", time=_time(view, view["deadline"])) if view["deadline"] else w("page.paused")
    return (
        f"{w('report.round', round=view['phase'])}, {w('page.dice_wait') if view.get('dice_wait') else clock}"
    )


def created(answer: Json, as_json: bool) -> None:
    if as_json:
        return files.print_json(answer)
    w = Words("en")
    links = [(w("console.home"), answer["master"]), (w("master.invitation"), answer["invitation"])]
    links += [
        (w("master.co_master", name=name or w("report.master")), one)
        for name, one in answer.get("masters", {}).items()
    ]
    say(f"{w('report.match_page')}: {answer['url']}")
    say(*(f"{name}: {issued['link']}" for name, issued in [*links, *answer["players"].items()] if issued))
    say(*answer.get("warnings", ()))
    return say(*(w("master.secret", **hook) for hook in answer["webhooks"] if hook["secret"]))


def match(view: Json, as_json: bool) -> None:
    if as_json:
        return files.print_json(view)
    w, game = _words(view), view["game"]
    say(view["title"], view["url"], _status(view), w("need.failing") if view.get("failures") else "")
    if view["state"]:
        # A server that is newer than this command may have more house rules.
        model = registry.game(game).house_rules
        known = {field.alias or name for name, field in model.model_fields.items()}
        rules = model.model_validate({name: one for name, one in view["rules"].items() if name in known})
        say(*registry.face(game).standings(Sight(rules, view["teams"], view["state"], view["extras"]), w))
    say(
        *(
            f"{view['teams'][team]}: {', '.join(nicks)}"
            for team, nicks in view.get("line_up", {}).items()
            if nicks
        )
    )
    people = [*view.get("seats", ()), *view.get("reserve", ())]
    is_forum = view.get("moves_by") == "forum"
    lists = {
        "page.moved": ", ".join(view["moved"]),
        "report.not_entered" if is_forum else "report.waiting": waiting(view),
        "people.asking_to_leave": ", ".join(p["nick"] for p in people if p.get("asks_to_leave")),
        "master.reserve": ", ".join(p["nick"] for p in view.get("reserve", ()) if not p["team"]),
        "console.unseen_list": ", ".join(
            p["nick"] for p in people if not (is_forum or p["seen"] or p["bot"] or p["withdrawn"])
        ),
    }
    return say(*(w(key, nicks=nicks) for key, nicks in lists.items() if nicks))


def receipt(server: Server, answer: Json) -> None:
    """Print the answer to a change: a new link alone, for scripts, or else what happened and what is next."""
    if answer.get("link"):
        for line in answer.get("shortfalls", ()):
            typer.echo(line, err=True)
        return say(answer["link"])
    say(Words("en")("master.done" if answer["receipt"] else "console.unchanged_done"))
    try:
        view = server.about("GET")
    except Refused:
        # The change stands, so the command has not failed.
        return None
    face, w = registry.face(view["game"]), _words(view)
    told = [face.tell(event, view["teams"], w) for event in answer.get("events", ())]
    return say(face.describe(answer["move"], w) if answer.get("move") else "", *told, _status(view))
