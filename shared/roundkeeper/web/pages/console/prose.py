"""A round's narration, and its players' descriptions."""

from collections.abc import Sequence
from dataclasses import dataclass

from roundkeeper.matches import prose, tokens
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.payloads import Posted
from roundkeeper.matches.tokens import ANYONE
from roundkeeper.matches.turn import Turn
from roundkeeper.refusal import Refused
from roundkeeper.reports.phase_view import Moment
from roundkeeper.text import tidy
from roundkeeper.usecases import narrating, reading
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.pages.common import home
from roundkeeper.web.pages.console.section import Section, Values, back_to_page, confirm, ruling
from roundkeeper.web.pages.forms import FormRefused, with_reason


@dataclass(frozen=True)
class Described:
    """What one player has in a round's report."""

    nick: str
    posts: Sequence[Moment]
    has_failed: bool
    is_amended: bool

    @property
    def move(self) -> Moment | None:
        return next((post for post in self.posts if post.move), None)

    @property
    def texts(self) -> list[str]:
        return [post.text for post in self.posts if post.text]

    @property
    def is_marked(self) -> bool:
        """Whether the master should check it: the attempt failed, and it is not yet corrected."""
        return self.has_failed and bool(self.texts) and not self.is_amended

    @property
    def stamp(self) -> str:
        return tokens.digest(*self.texts, size=6)


def descriptions(call: Call, phase: str) -> list[Described]:
    """The descriptions of the players whose posts are public, in the order of their first posts."""
    phase_view = call.log_view(ANYONE).phase_view(phase)
    failed = phase_view.wording.face.failed([event for entry in phase_view.shown for event in entry.events])
    posts: dict[str, list[Moment]] = {}
    amended: dict[str, bool] = {}
    for entry in phase_view.shown:
        if entry.kind is Kind.POST and entry.nick:
            moment = phase_view.moment(entry)
            posts.setdefault(entry.nick, []).extend([] if moment.replaced else [moment])
            amended[entry.nick] = Posted.of(entry).amended
    return [Described(nick, own, nick in failed, amended[nick]) for nick, own in posts.items()]


def _draft(call: Call, phase: str) -> str:
    """The commentary as it came, in the match's language whatever the console's. Empty if there is none."""
    if phase not in call.match.resolved:
        return ""
    lead = reading.log_view(call.services, call.match).phase_view(phase).lead
    return lead.draft if lead else ""


def view(call: Call) -> Values:
    phase = call.params["round"]
    prose.check_phase(call.match, phase)
    found = descriptions(call, phase)
    if "author" not in call.params:
        return {
            "phase_view": call.log_view().phase_view(phase),
            "descriptions": found,
            "draft": _draft(call, phase),
            "stamp_of": prose.stamp,
        }
    numbered = {str(number): one for number, one in enumerate(found)}
    if call.params["author"] not in numbered:
        raise Refused("not_found")
    return {"phase": phase, "described": numbered[call.params["author"]]}


def narrate(call: Call) -> Response:
    form, text = call.request.form, tidy(call.request.form.get("text", ""))
    # A draft that is saved unchanged stays the referee's, and so follows the reader's language.
    if form.get("panel") == "commentary" and text == tidy(_draft(call, call.params["round"])):
        text = ""
    wanted = with_reason(prose.Narration, form, part=form.get("panel"), text=text)
    return back_to_page(call, call.run(narrating.narrate, call.params["round"], wanted, form.get("was", "")))


def amend(call: Call, turn: Turn) -> None:
    """Correct or hide a description, unless the player has written anew since the master read it."""
    form, phase = call.request.form, call.params["round"]
    text = "" if form["do"] == "hide" else tidy(form.get("text", ""))
    found = {one.nick: one for one in descriptions(call, phase)}
    wanted = with_reason(prose.Description, form, player=form.get("player", ""), text=text)
    prose.amend(turn, phase, wanted, list(found))
    if form.get("was") != found[turn.entry.nick or ""].stamp:
        raise FormRefused("console.rewritten", "round_closed")
    if not text:
        confirm(call, call.log_view().wording.ruling(turn.entry))


_AMEND = ruling(
    amend,
    lambda call, _: redirect(
        call.keeping_language(f"{home(call)}/words/{call.params['round']}", "done=amend")
    ),
    any_phase=True,
)
SECTION = Section(
    "prose",
    ["/words/{round}", "/words/{round}/{author}"],
    view,
    {"narrate": narrate, "amend": _AMEND, "hide": _AMEND},
    fields="text|player|was",
)
