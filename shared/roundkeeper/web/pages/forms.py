"""Reading the master's forms, and showing them back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from roundkeeper.games.face import Form
from roundkeeper.models import M, parse
from roundkeeper.refusal import Refused
from roundkeeper.text import one_line
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.common import page
from roundkeeper.words import Words


class FormRefused(Refused):
    """A refusal that only a form can meet. Its words are beside those of its page."""

    def __init__(self, key: str, code: str = "invalid_request", **details: Any) -> None:
        super().__init__(code, **details)
        self._key = key

    @property
    def key(self) -> str:
        return self._key


@dataclass
class Sent:
    """A form that was not carried out. If the page no longer has that form, it shows the prose alone."""

    form: Form = field(default_factory=dict)
    prose: Sequence[str] = ()
    is_shown: bool = False

    def values_for(self, panel: str) -> Form:
        if self.form.get("panel") != panel:
            return {}
        self.is_shown = True
        return self.form


def form_page(call: Call, template: str, status: int = 200, /, **values: Any) -> Response:
    """Render a page that has forms.

    After a POST it has no language switch, which would lose what it holds.
    """
    shared = {"here": call.request.path, "sent": Sent()}
    fixed = {"other_language": None} if call.request.method == "POST" else {}
    return page(call, template, status, **shared | fixed | values)


def with_reason(model: type[M], form: Form, **fields: Any) -> M:
    return parse(model, {"reason": one_line(form.get("reason", "")), **fields})


def explain(refused: Refused, w: Words, *keys: Callable[[str], str]) -> str:
    """The refusal with each field called as its label calls it. `keys` say where else to look for labels."""

    def label(path: str) -> str:
        names = [part for part in reversed(path.split(".")) if not part.isdecimal()]
        found = (key(name) for name in names[:1] for key in (*keys, "console.{}".format))
        return next((w(key) for key in found if w.has(key)), path)

    details = refused.details
    if "problems" in details:
        details["problems"] = [one | {"field": label(one["field"])} for one in details["problems"]]
    if "rule" in details:
        details["rule"] = w("console.quoted", text=label(details["rule"]))
    return w.refusal(refused)
