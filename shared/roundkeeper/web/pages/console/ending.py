"""A forfeit, abandoning the match, and erasing it."""

from roundkeeper.matches import rulings
from roundkeeper.matches.inputs import Ruling
from roundkeeper.matches.turn import Turn
from roundkeeper.usecases import creating
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.console.section import Section, confirm, ruling
from roundkeeper.web.pages.forms import FormRefused, form_page, with_reason


def forfeit(call: Call, turn: Turn) -> None:
    form = call.request.form
    if not form.get("team"):
        raise FormRefused("console.no_team")
    rulings.forfeit(turn, with_reason(rulings.Forfeit, form, team=form["team"]))
    confirm(call, call.log_view().wording.ruling(turn.entry))


def abandon(call: Call, turn: Turn) -> None:
    rulings.abandon(turn, with_reason(Ruling, call.request.form))
    confirm(call)


def erase(call: Call) -> Response:
    confirm(call, call.match.setup.title)
    creating.erase_match(call.services, call.match.id)
    return form_page(call, "pages/console/erased.html")


def erased_already(call: Call) -> Response | None:
    """Show "erased" to the second tap of a double tap, which finds no match and no link to check."""
    if call.request.form.get("do") == "erase" and creating.was_erased(call.services, call.params["match"]):
        return form_page(call, "pages/console/erased.html")
    return None


SECTION = Section(
    "ending",
    ["/end"],
    actions={"forfeit": ruling(forfeit), "abandon": ruling(abandon), "erase": erase},
    fields="team",
    shortcut=erased_already,
)
