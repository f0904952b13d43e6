"""Who plays: substitutes, withdrawals, the reserve, and new names."""

from roundkeeper.matches import lobby, people, renaming, roster
from roundkeeper.matches.turn import Turn
from roundkeeper.models import parse
from roundkeeper.text import one_line
from roundkeeper.web.call import Call
from roundkeeper.web.pages.console.issued import show_link
from roundkeeper.web.pages.console.section import Choice, Option, Section, confirm, ruling
from roundkeeper.web.pages.forms import FormRefused, with_reason
from roundkeeper.web.pages.lists import read_names, write_names
from roundkeeper.words import Words

THAW, STAY_FROZEN = "thaw", "stay_frozen"
RENAMINGS = {"rename": ("player", "nick"), "rename_team": ("team", "name"), "rename_match": ("title",)}
"""The fields of each form."""


def bot_names(call: Call) -> list[str]:
    return Words(call.match.setup.language)("page.bot_names").split()


def chosen(call: Call, name: str = "player") -> str:
    """The nick that was chosen in a form's list. Refuses if nobody was."""
    if not call.request.form.get(name):
        raise FormRefused("console.nobody_chosen")
    return call.request.form[name]


def _nick(call: Call, turn: Turn) -> str:
    """The newcomer's nick from the form. A bot whose nick is left empty gets one."""
    form = call.request.form
    typed = one_line(form.get("nick", ""))
    if typed or not form.get("bot"):
        return typed
    return next(roster.bot_nicks(bot_names(call), [person.nick for person in turn.match.everyone]))


def substitute(call: Call, turn: Turn) -> None:
    form, out = call.request.form, chosen(call)
    reserve, nick = form.get("reserve", ""), _nick(call, turn)
    if bool(reserve) == bool(nick):
        raise FormRefused("console.two_newcomers" if reserve else "console.no_newcomer")
    wanted = {"out": out, "in": reserve or nick, "bot": bool(form.get("bot"))}
    answer, w = form.get("sure"), call.words
    is_frozen = turn.state is not None and turn.game.is_frozen(turn.state, turn.seat_of(out))
    people.substitute(turn, with_reason(people.Substitution, form, **wanted, thaw=answer == THAW))
    told = call.log_view().wording.ruling(turn.entry)
    # The seat may have frozen since a plain question was answered.
    if is_frozen and answer not in (THAW, STAY_FROZEN):
        options = [Option(one, w(f"people.{one}"), [w(f"people.{one}_hint")]) for one in (THAW, STAY_FROZEN)]
        raise Choice([told, *_unentered(call, turn), w("people.frozen")], options=options)
    confirm(call, told, *_unentered(call, turn))


def _unentered(call: Call, turn: Turn) -> list[str]:
    """In a forum match, a warning that the thread may hold unentered posts by or at the one who leaves."""
    return [call.words("people.unentered")] if turn.match.setup.moves == "forum" and turn.match.seats else []


def rename(call: Call, turn: Turn) -> None:
    form = call.request.form
    wanted = {name: form.get(name, "") for name in RENAMINGS[form["do"]]}
    if "player" in wanted:
        chosen(call)
    renaming.rename(turn, with_reason(renaming.Renaming, form, **wanted))


def set_names(call: Call, turn: Turn) -> None:
    form = call.request.form
    wanted = {"player": chosen(call), "names": read_names(form.get("names", ""))}
    people.set_names(turn, parse(people.OtherNames, wanted))


def withdraw(call: Call, turn: Turn) -> None:
    people.withdraw(turn, with_reason(people.Withdrawal, call.request.form, player=chosen(call)))
    wording = call.log_view().wording
    notes = [wording.w("console.ends_match")] if turn.state.result else _unentered(call, turn)
    confirm(call, wording.ruling(turn.entry), *notes)


def add(call: Call, turn: Turn) -> None:
    form = call.request.form
    wanted = {"nick": _nick(call, turn), "bot": bool(form.get("bot"))}
    lobby.join(turn, parse(lobby.Newcomer, wanted))


def dismiss(call: Call, turn: Turn) -> None:
    people.dismiss(turn, lobby.Someone(nick=chosen(call)))
    confirm(call, turn.entry.nick or "")


SECTION = Section(
    "people",
    ["/people"],
    lambda _: {"write_names": write_names},
    {
        "names": ruling(set_names, any_phase=True),
        "substitute": ruling(substitute, show_link),
        "withdraw": ruling(withdraw),
        "add": ruling(add, show_link, any_phase=True),
        "dismiss": ruling(dismiss, any_phase=True),
        **dict.fromkeys(RENAMINGS, ruling(rename, any_phase=True)),
    },
    fields="player|reserve|nick|bot|team|name|names|title",
)
