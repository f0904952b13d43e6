"""The page that shows a new link, once."""

from dataclasses import replace

from roundkeeper.changes import Done
from roundkeeper.matches import tokens
from roundkeeper.usecases.issuing import new_link
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.pages import letters
from roundkeeper.web.pages.common import home
from roundkeeper.web.pages.console.section import back_to_page, console_page, known_outcome


def show_link(call: Call, done: Done) -> Response:
    assert call.stored and done.entry
    issued = new_link(call.services, done)
    holder = issued and tokens.identify(done.match, issued.token)
    if not (issued and holder) or _has_season_link(done, holder):
        return back_to_page(call, done)
    call.stored = replace(call.stored, match=done.match)
    wording, link, nick = letters.forum_wording(call, done.match), issued.link, done.entry.nick or ""
    if holder.role == "guest":
        letter = letters.invitation(wording, link)
    elif holder.role != "master":
        letter = letters.to_player(call, wording, nick, link)
    elif tokens.current(done.match, call.caller):
        letter = letters.to_co_master(wording, nick, link)
    else:
        # The address that is open has just become void, so the master is led to the new one.
        call.caller = holder
        return redirect(call.keeping_language(home(call), "done=reissue_own"))
    return console_page(call, "issued", letters=[letter], done=known_outcome(call, call.request.form["do"]))


def _has_season_link(done: Done, holder: tokens.Caller) -> bool:
    """Whether a reserve who has come on has a link to the season, and so needs none for this match."""
    assert done.entry
    is_for_this_match = holder.role in ("player", "reserve") and holder.credential != "season"
    return is_for_this_match and any(
        one.season_link for one in done.match.everyone if one.nick == done.entry.nick
    )
