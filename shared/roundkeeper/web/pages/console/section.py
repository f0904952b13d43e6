"""What the console's pages share: a form is carried out, or asked about, or shown back with its refusal."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from roundkeeper import changes, limits
from roundkeeper.changes import Done
from roundkeeper.matches.turn import Turn
from roundkeeper.refusal import Refused
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.lanes import Lane
from roundkeeper.web.pages.common import home
from roundkeeper.web.pages.forms import FormRefused, Sent, explain, form_page
from roundkeeper.web.problems import status_of
from roundkeeper.web.routing import Route

Action = Callable[[Call], Response]
Values = dict[str, Any]
COMMON_FIELDS = "do|panel|phase|sure|back|reason"
BY_THE_GAME = ".*"
"""The fields of a page whose action checks them itself, since the game names them."""
UNCHANGED = "unchanged"


@dataclass
class Question(Exception):
    """Raised to ask about a lawful form, which has to come again with `answer` in its field `sure`."""

    lines: Sequence[str]
    answer: str = "1"


@dataclass(frozen=True)
class Option:
    answer: str
    label: str
    notes: Sequence[str]


@dataclass
class Choice(Question):
    """A question with a button for each option. The first is the sensible one."""

    options: Sequence[Option] = ()


def confirm(call: Call, *lines: str) -> None:
    """Ask "are you sure?" with these lines, unless the form has answered that.

    Call it after the command has run, so that a mistake is refused before anything is asked.
    """
    if not call.request.form.get("sure"):
        raise Question([line for line in lines if line])


def known_outcome(call: Call, action: str) -> str | None:
    """The action, if there are words to say that it is done."""
    return action if call.words.has(f"console.{action}_done") else None


def back_to_page(call: Call, done: Done) -> Response:
    outcome = call.request.form["do"] if done.entry else UNCHANGED
    is_news = done.entry and done.entry.audience == "all" and done.entry.phase == done.match.current
    return redirect(call.keeping_language(call.request.path, f"done={outcome}{'&news=1' if is_news else ''}"))


def ruling(
    command: Callable[[Call, Turn], None],
    then: Callable[[Call, Done], Response] = back_to_page,
    *,
    any_phase: bool = False,
) -> Action:
    """Make a form's action from a command. Unless `any_phase`, it works only in the form's own phase."""

    def action(call: Call) -> Response:
        def run(turn: Turn) -> None:
            if not any_phase and call.request.form.get("phase") != turn.match.current:
                raise FormRefused("console.stale", "round_closed")
            command(call, turn)

        return then(call, call.change(run))

    return action


def console_page(call: Call, name: str, status: int = 200, /, **values: Any) -> Response:
    shared = {
        "t": call.log_view().wording,
        "match": call.match,
        "console": home(call),
        "now": call.services.clock.now(),
        "is_news": "news" in call.request.query,
    }
    return form_page(call, f"pages/console/{name}.html", status, **shared | values)


@dataclass(frozen=True)
class Section:
    """A page. `view` gives its template's values; a form's field `do` names one of `actions`."""

    name: str
    paths: Sequence[str]
    view: Callable[[Call], Values] = lambda _: {}
    actions: Mapping[str, Action] = field(default_factory=dict)
    fields: str = ""
    """A regular expression for the names in its forms, beside `COMMON_FIELDS`."""
    replaces_link: bool = False
    body_bytes: int = limits.BODY_BYTES
    shortcut: Callable[[Call], Response | None] | None = None
    lane: Lane | None = None
    """Of its forms."""

    def show(self, call: Call, status: int = 200, **values: Any) -> Response:
        done = known_outcome(call, call.request.query.get("done", ""))
        return console_page(call, self.name, status, **self.view(call), **values, done=done)

    def send(self, call: Call) -> Response:
        form = call.request.form
        sent = Sent(form, call.request.typed())
        if form.get("do") not in self.actions:
            raise Refused("not_found")
        if form.get("back"):
            return self.show(call, sent=sent)
        try:
            call.request.check_fields(f"{COMMON_FIELDS}|{self.fields}")
            return self.actions[form["do"]](call)
        except Question as question:
            return console_page(call, "question", question=question, form=form)
        except Refused as refused:
            if refused.code == "bad_token":
                raise
            # The refusal may come from a change that won a race.
            call.stored = changes.load(call.services, call.match.id)[0]
            return self.show(call, status_of(refused), sent=sent, error=explain(refused, call.words))

    def routes(self) -> list[Route]:
        paths = ["/c/{match}/{token}" + path for path in self.paths]
        pages = [Route("GET", path, self.show, ("master",)) for path in paths]
        forms = [
            Route(
                "POST",
                path,
                self.send,
                ("master",),
                replaces_link=self.replaces_link,
                body_bytes=self.body_bytes,
                shortcut=self.shortcut,
                lane=self.lane,
            )
            for path in paths
        ]
        return pages + forms if self.actions else pages
