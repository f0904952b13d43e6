"""A private link as the master passes it on: within a message, in the match's own language."""

from dataclasses import dataclass

from roundkeeper.matches.model import Match
from roundkeeper.reports import bbcode
from roundkeeper.reports.wording import Wording
from roundkeeper.web.call import Call


@dataclass(frozen=True)
class Letter:
    kind: str
    """`player`, `co_master`, `own` or `invitation`."""
    link: str
    message: str
    nick: str = ""
    place: str = ""


def forum_wording(call: Call, match: Match) -> Wording:
    """The wording for what goes to the players: in the match's language, whichever the master reads."""
    return Wording(match, call.services.settings.site_url)


def to_player(call: Call, wording: Wording, nick: str, link: str) -> Letter:
    match, w = wording.match, wording.w
    person = next(one for one in match.everyone if one.nick == nick)
    parts = [w("console.letter_team", team=match.setup.teams[person.team])] if person.team else []
    parts += [w(f"role.{person.role}")] if person.role else []
    parts += [w("report.captain")] if person.captain else []
    place = ", ".join(parts)
    has_bot, is_forum = bool(call.services.settings.bot.messengers), match.setup.moves == "forum"
    lines = [
        w("console.letter_hello", nick=nick, title=match.setup.title) + (f" ({place})." if place else "."),
        w("bot.letter_forum" if has_bot and is_forum else "console.letter_link"),
        link + "/bot" * (has_bot and is_forum),
        w("bot.letter") if has_bot and not is_forum else "",
        w("console.letter_private"),
        f"{wording.pace}.",
        wording.start,
    ]
    return Letter("player", link, "\n".join(filter(None, lines)), nick, place)


def to_co_master(wording: Wording, nick: str, link: str) -> Letter:
    message = wording.w("console.letter_co_master", title=wording.setup.title, link=link)
    return Letter("co_master", link, message, nick or wording.w("report.master"))


def own(link: str) -> Letter:
    return Letter("own", link, link)


def invitation(wording: Wording, link: str) -> Letter:
    return Letter("invitation", link, bbcode.call(wording, link))
