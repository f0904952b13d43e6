"""What the director's pages share: a form is carried out, or asked about, or shown back with its refusal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from roundkeeper.matches.tokens import Role
from roundkeeper.models import Json, parse
from roundkeeper.refusal import Refused
from roundkeeper.seasons import access
from roundkeeper.text import one_line
from roundkeeper.usecases import seasons
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.pages.console.section import Question
from roundkeeper.web.pages.forms import Sent, explain
from roundkeeper.web.pages.season.common import new_letters, season_page
from roundkeeper.web.problems import status_of
from roundkeeper.web.routing import Route

Action = Callable[[Call], Response]
HOME = "/d/{season}/{token}"
SECRET_FIELDS = ("password",)


def ask(call: Call, **values: object) -> None:
    """Ask "are you sure?" unless the form has answered that. The words are `director.ACTION_question`."""
    form = call.request.form
    if not form.get("sure"):
        raise Question([call.words(f"director.{form['do']}_question", **values)])


def carry_out(call: Call, use_case: seasons.SeasonUseCase[Any], fields: Json) -> Response:
    """Run a use case, and show the links and secrets that it has issued, or else the page again."""
    form, known = call.request.form, {channel.id for channel in call.season.channels}
    reason = {"reason": one_line(form.get("reason", ""))} if "reason" in use_case.wanted.model_fields else {}
    season = use_case(call.services, call.season.id, call.attempt, parse(use_case.wanted, fields | reason))
    letters = new_letters(call, season)
    secret = next((one.secret for one in season.channels if one.kind == "json" and one.id not in known), "")
    if not (letters or secret):
        return redirect(call.keeping_language(call.request.path, f"done={form['do']}"))
    own = next((one.link.rpartition("/")[2] for one in letters if one.kind == "own"), call.caller.token)
    shown = replace(call, loaded_season=season, caller=access.identify(season, own) or call.caller)
    return season_page(shown, "issued", letters=letters, secret=secret)


def number_in_path(call: Call, most: int) -> int:
    """The number of the fixture or team that the address names, from 1 to `most`."""
    typed = call.params["number"]
    if not (typed.isascii() and typed.isdecimal() and 1 <= int(typed) <= most):
        raise Refused("not_found")
    return int(typed)


def reissue(call: Call) -> Response:
    """Replace the link of the form's player or co-master, or with neither the director's own."""
    form = call.request.form
    whose: Json = {name: form[name] for name in ("player", "master") if name in form}
    ask(call, nick="".join(whose.values()))
    return carry_out(call, seasons.reissue, whose)


@dataclass(frozen=True)
class Desk:
    """A page. `view` gives its template's values; a form's field `do` names one of `actions`."""

    name: str
    path: str
    view: Callable[[Call], Json]
    actions: Mapping[str, Action] = field(default_factory=dict)
    fields: str = ""
    """A regular expression for the names in its forms, beside those that all have."""
    readers: tuple[Role, ...] = ("director",)

    def show(self, call: Call, status: int = 200, **values: Any) -> Response:
        done = call.request.query.get("done", "")
        return season_page(
            call, self.name, status, **self.view(call), **values, done=done in self.actions and done
        )

    def send(self, call: Call) -> Response:
        form = call.request.form
        sent = Sent({name: value for name, value in form.items() if name not in SECRET_FIELDS})
        if form.get("do") not in self.actions:
            raise Refused("not_found")
        if form.get("back"):
            return self.show(call, sent=sent)
        try:
            call.request.check_fields(f"do|panel|sure|back|reason|{self.fields}")
            return self.actions[form["do"]](call)
        except Question as question:
            return season_page(call, "question", question=question.lines[0], form=form)
        except Refused as refused:
            if refused.code == "bad_token":
                raise
            call.loaded_season = seasons.load(call.services, call.season.id)
            error = explain(refused, call.words, "director.{}".format, "setup.{}".format)
            return self.show(call, status_of(refused), sent=sent, error=error)

    def routes(self) -> list[Route]:
        return [
            Route("GET", HOME + self.path, self.show, self.readers),
            Route(
                "POST",
                HOME + self.path,
                self.send,
                ("director",),
                replaces_link="reissue_own" in self.actions,
            ),
        ]
