"""New links: a player's, the invitation, a co-master's and the master's own."""

from roundkeeper.matches import people
from roundkeeper.matches.turn import Turn
from roundkeeper.web.call import Call
from roundkeeper.web.pages.console.issued import show_link
from roundkeeper.web.pages.console.people import chosen
from roundkeeper.web.pages.console.section import Section, confirm, ruling
from roundkeeper.web.pages.forms import with_reason


def reissue(call: Call, turn: Turn) -> None:
    people.reissue(turn, with_reason(people.Reissue, call.request.form, player=chosen(call)))
    confirm(call, turn.entry.nick or "")


def invite(call: Call, turn: Turn) -> None:
    had_one = turn.match.invitation is not None
    people.reissue(turn, with_reason(people.Reissue, call.request.form, invitation=True))
    if had_one:
        confirm(call)


def add_master(call: Call, turn: Turn) -> None:
    form = call.request.form
    people.add_master(turn, with_reason(people.CoMaster, form, name=form.get("name", "")))
    confirm(call, call.log_view().wording.ruling(turn.entry))


def remove_master(call: Call, turn: Turn) -> None:
    people.remove_master(turn, with_reason(people.CoMaster, call.request.form, name=chosen(call, "master")))
    confirm(call, call.log_view().wording.ruling(turn.entry))


def reissue_master(call: Call, turn: Turn) -> None:
    """Replace a master's link. Without the field `master` it is the caller's own."""
    form = call.request.form
    people.reissue(turn, with_reason(people.Reissue, form, master=form.get("master")))
    confirm(call, call.log_view().wording.ruling(turn.entry) if "master" in form else "")


COMMANDS = {
    "reissue": reissue,
    "invite": invite,
    "add_master": add_master,
    "reissue_master": reissue_master,
    "reissue_own": reissue_master,
}
SECTION = Section(
    "links",
    ["/links"],
    lambda call: {"me": call.caller.index},
    {name: ruling(command, show_link, any_phase=True) for name, command in COMMANDS.items()}
    | {"remove_master": ruling(remove_master, any_phase=True)},
    replaces_link=True,
    fields="player|name|master",
)
