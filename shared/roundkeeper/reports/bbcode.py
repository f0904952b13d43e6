"""Posts for a forum, in the few tags that phpBB and mybb.ru share. None needs its links or its image."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from roundkeeper.games import registry
from roundkeeper.games.protocol import TEAMS, Sight
from roundkeeper.matches import descriptions
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Posted
from roundkeeper.matches.visibility import match_sight
from roundkeeper.reports import image
from roundkeeper.reports.board import PICTURE
from roundkeeper.reports.markup import as_bbcode, as_masters_bbcode, without_brackets
from roundkeeper.reports.palette import SHADES
from roundkeeper.reports.phase_view import Moment, PhaseView
from roundkeeper.reports.summary import SUMMARY_IMAGE, Summary, Told
from roundkeeper.reports.wording import Wording

if TYPE_CHECKING:
    from roundkeeper.reports.lead import Lead

_STAND_INS = {"a": "\x01", "b": "\x02"}
"""For the teams' names in a game's plain lines, until they are painted. No nick can hold these."""
# Signs of our own that a forum in windows-1251 could not show.
_LEGACY = str.maketrans({"−": "-", "→": "->", "←": "<-", "×": "x", "≤": "<=", "≥": ">=", "\u202f": " "})


def _text(plain: str) -> str:
    return without_brackets(plain).translate(_LEGACY)


def _bold(plain: str) -> str:
    return f"[b]{_text(plain)}[/b]" if plain else ""


def _picture(plain: str) -> str:
    return f"[code]{without_brackets(plain)}[/code]" if plain else ""


def _voice(nick: str, prose: str) -> str:
    return f"[quote]{_bold(nick)}: {as_bbcode(prose)}[/quote]" if prose else ""


def _link(url: str, label: str) -> str:
    return f"[url={url}]{_text(label)}[/url]"


def _section(title: str, lines: Iterable[str]) -> str:
    body = "\n".join(filter(None, lines))
    return f"{_bold(title)}\n{body}".strip() if body else ""


def _post(*sections: str) -> str:
    return "\n\n".join(filter(None, sections)) + "\n"


def _heading(wording: Wording, subject: str) -> str:
    return _bold(f"{wording.setup.title} — {subject}")


def _moment(moment: Moment) -> str:
    lines = [f"{moment.nick}: {moment.move}"] if moment.move else moment.lines
    marks = f" [i]({_text('; '.join(moment.marks))})[/i]" if moment.marks else ""
    told = _text("\n".join(lines)) + marks
    return "\n".join(filter(None, (_voice(moment.nick or "", moment.text), told)))


def _standings(wording: Wording, sight: Sight, picture: str) -> str:
    lines = map(_text, wording.face.standings(sight, wording.w))
    return _section(wording.w("report.standings"), [*lines, _picture(picture)])


def _terms(wording: Wording) -> str:
    rules = [f"{name}: {value}" for name, value in wording.house_rules()]
    return _section(wording.w("report.terms"), map(_text, [wording.w("game.name"), wording.pace, *rules]))


def _deadline(wording: Wording, deadline: float | None) -> str:
    return _bold(wording.w("report.deadline", time=wording.time(deadline))) if deadline else ""


def _painted(wording: Wording, team: str, plain: str) -> str:
    """The text in bold, and in the team's colour if `team` is one."""
    colour = wording.setup.colours.get(team)
    return f"[color={SHADES[colour].solid}]{_bold(plain)}[/color]" if colour else _bold(plain)


def _team(wording: Wording, team: str) -> str:
    return _painted(wording, team, wording.setup.teams[team])


def _scoreboard(wording: Wording, sight: Sight) -> str:
    """The scoreboard, with each team's name in its colour."""
    text = _text("\n".join(wording.face.scoreboard(replace(sight, teams=_STAND_INS), wording.w)))
    return text.translate({ord(sign): _team(wording, team) for team, sign in _STAND_INS.items()})


def _folded(wording: Wording, title: str, sections: Iterable[str]) -> str:
    body = "\n".join(filter(None, sections))
    if wording.match.forum.spoilers:
        return body and f"{_bold(title)}\n[spoiler]{body}[/spoiler]"
    return body and f"[quote]{_bold(title)}\n{body}[/quote]"


def _ending(phase_view: PhaseView) -> str:
    wording = phase_view.wording
    if phase_view.closed.last:
        return _bold(wording.result(phase_view.closed.state))
    return _deadline(wording, phase_view.next_deadline)


def report(phase_view: PhaseView) -> str:
    """A resolved phase. Its first line is the match's title and the phase's name."""
    return _commented(phase_view, phase_view.lead) if phase_view.lead else _plain_report(phase_view)


def _commented(phase_view: PhaseView, lead: "Lead") -> str:
    wording, w = phase_view.wording, phase_view.wording.w
    unconfirmed = ", ".join(phase_view.unconfirmed)
    return _post(
        f"{_heading(wording, phase_view.name)}\n{_bold(lead.headline)}",
        f"[img]{address}[/img]" if (address := image.url(phase_view)) else "",
        as_masters_bbcode(phase_view.typed_narration("opening")),
        as_masters_bbcode(lead.rewritten) or _text(lead.text),
        as_masters_bbcode(phase_view.typed_narration("closing")),
        _scoreboard(wording, phase_view.report.after),
        "" if (ending := _ending(phase_view)) == _bold(lead.headline) else ending,
        unconfirmed and f"[i]{_text(w('lead.unconfirmed', nicks=unconfirmed))}[/i]",
        "\n".join(_intentions(phase_view)),
        _folded(wording, w("lead.details"), _details(phase_view)),
        _link(wording.url(f"rounds/{phase_view.id}.html"), w("report.round_page")),
        _link(wording.url("summary.html"), w("report.summary_page")) if phase_view.closed.last else "",
    )


def _is_in_topic(wording: Wording, post: Entry) -> bool:
    """Whether the topic has the post's words already. Secret moves are written in a team's closed topic."""
    posted = Posted.of(post)
    is_open = not registry.game(wording.setup.game).secret_moves
    return not posted.amended and (posted.in_topic or (post.adds and is_open))


def _intention(wording: Wording, nick: str, prose: str) -> str:
    return f"[i]{_text(wording.w('lead.intent').capitalize())}.[/i] {_bold(nick)}: {as_bbcode(prose)}"


def _intentions(phase_view: PhaseView) -> Iterator[str]:
    """The players' words, each with what came of the move."""
    wording, w = phase_view.wording, phase_view.wording.w
    in_force = descriptions.in_force(phase_view.shown)
    for seat, nick in enumerate(phase_view.report.before.players):
        posts = [post for post in in_force.get((seat, nick), ()) if not _is_in_topic(wording, post)]
        if nick in phase_view.texts and (text := descriptions.joined(posts)):
            outcome = phase_view.outcome(nick)
            came = f"\n[i]{_text(w('lead.outcome'))}[/i] {_text(outcome)}" if outcome else ""
            yield f"[quote]{_intention(wording, nick, text)}{came}[/quote]"


def _details(phase_view: PhaseView) -> Iterator[str]:
    """Every sum and outcome. Who entered a move, and when, is left to the page."""
    wording, w, after = phase_view.wording, phase_view.wording.w, phase_view.report.after
    quoted = {
        post.text for post in phase_view.shown if post.kind is Kind.POST and _is_in_topic(wording, post)
    }
    earlier = []
    for one in phase_view.incidents:
        if one.text and one.text not in quoted:
            earlier.append(_intention(wording, one.nick or "", one.text))
        earlier.append(_text(" ".join([*one.lines, *(() if one.nick else one.marks)])))
    yield _section(w("report.earlier"), earlier)
    for chapter in phase_view.chapters:
        yield _section(chapter.title, map(_text, chapter.lines))
    if registry.game(wording.setup.game).secret_moves or not phase_view.report.played:
        yield _section(w("report.moves"), (_text(f"{one.nick}: {one.move}") for one in phase_view.moves))
    brief = wording.face.scoreboard(after, w)
    rest = [_text(line) for line in wording.face.standings(after, w) if line not in brief]
    yield _section(w("report.standings"), [*rest, _picture(wording.face.picture(after, w))])


def _plain_report(phase_view: PhaseView) -> str:
    """The report of a phase, for a game with no commentary."""
    wording, w, texts, after = (
        phase_view.wording,
        phase_view.wording.w,
        phase_view.texts,
        phase_view.report.after,
    )
    chapters = [
        _section(
            chapter.title,
            [
                *(_voice(nick, texts.get(nick, "")) for nick in chapter.voices),
                *map(_text, chapter.lines),
                _picture(chapter.picture),
            ],
        )
        for chapter in phase_view.chapters
    ]
    picture = wording.face.picture(after, w)
    is_drawn = any(chapter.picture == picture for chapter in phase_view.chapters)
    return _post(
        _heading(wording, phase_view.name),
        as_masters_bbcode(phase_view.typed_narration("opening")),
        _section(w("report.earlier"), map(_moment, phase_view.incidents)),
        _section(w("report.moves"), map(_moment, phase_view.moves)),
        *chapters,
        _section(w("report.voices"), (_voice(nick, texts[nick]) for nick in phase_view.other_voices)),
        as_masters_bbcode(phase_view.typed_narration("closing")),
        _standings(wording, after, "" if is_drawn else picture),
        f"[img]{address}[/img]" if (address := image.url(phase_view)) else "",
        _ending(phase_view),
        _link(wording.url(f"rounds/{phase_view.id}.html"), w("report.round_page")),
    )


def call(wording: Wording, invitation: str) -> str:
    """The call for players. `invitation` is the link by which they sign up."""
    w = wording.w
    return _post(
        _heading(wording, w("report.lobby")),
        _text(w("game.pitch")),
        _terms(wording),
        _text(wording.days_off),
        _text(wording.start),
        f"{_text(w('report.sign_up'))} {_link(invitation, invitation)}",
        _link(wording.url("rules.html"), w("report.rules_page")),
    )


def opening(phase_view: PhaseView, sight: Sight) -> str:
    """The post that opens the open phase: teams, terms, position and deadline."""
    wording, w = phase_view.wording, phase_view.wording.w
    roster = wording.roster(person.plain() for person in wording.match.seats if not person.withdrawn)
    return _post(
        _heading(wording, phase_view.name),
        as_masters_bbcode(phase_view.typed_narration("opening")),
        "\n".join(f"{_team(wording, team)}: {_text(roster[wording.setup.teams[team]])}" for team in TEAMS),
        _terms(wording),
        _standings(wording, sight, wording.face.picture(sight, w)),
        _deadline(wording, wording.match.deadline),
        _text(wording.days_off),
        _text(wording.how_to_post),
        *(_on_the_forum(wording) if wording.setup.moves == "forum" else ()),
        _link(wording.url(), w("report.match_page")),
        _link(wording.url("rules.html"), w("report.rules_page")),
    )


def _on_the_forum(wording: Wording) -> list[str]:
    """How to write a move, if the game has a sample, and the board that shows how it was read."""
    w = wording.w
    sample = w("report.sample_order") if w.has("report.sample_order") else ""
    return [_text(sample), f"{_text(w('reading.title'))}:\n[img]{wording.url(PICTURE)}[/img]"]


def announcements(phase_view: PhaseView) -> list[str]:
    """A post for each public ruling of the phase, newest first."""
    public = (entry for entry in reversed(phase_view.shown) if entry.audience == "all")
    posts = (
        announcement(phase_view, entry) for entry in public if entry.kind not in (Kind.POST, Kind.CLOSED)
    )
    return [post for post in posts if post]


def announcement(phase_view: PhaseView, entry: Entry) -> str:
    wording = phase_view.wording
    lines, reason = wording.told(entry), wording.reason(entry)
    link = _link(wording.url(), wording.w("report.match_page"))
    body = _text("\n".join(lines)), _text(reason), *_call_to_interlude(wording, entry), link
    return _post(_heading(wording, phase_view.name), *body) if lines else ""


def _call_to_interlude(wording: Wording, entry: Entry) -> list[str]:
    """Who has to move, how and by when, if this entry has opened an interlude that is still open."""
    match, w = wording.match, wording.w
    is_open = entry.opened and match.held and entry.opened.phase == match.current
    if not (is_open and (sight := match_sight(match))):
        return []
    sample = "report.sample_interlude"
    return [
        _text(w("report.interlude_call", nicks=", ".join(sight.expected))),
        _text(w(sample)) if match.setup.moves == "forum" and w.has(sample) else "",
        _deadline(wording, match.deadline),
    ]


def summary(summed: Summary) -> str:
    wording, w = summed.wording, summed.wording.w
    a, b = summed.course[-1][1]
    course = ", ".join(f"{one}:{two}" for _, (one, two) in summed.course)
    awards = (
        f"{_text(one.title)}: {_painted(wording, one.team, one.nicks)} ({_text(one.reason)})"
        for one in summed.awards
    )
    best = summed.losers_moment
    return _post(
        _heading(wording, w("report.summary")),
        "\n".join(filter(None, (_bold(wording.result(summed.last.state)), _text(summed.ending)))),
        f"{_text(w('game.measure'))}: {_team(wording, 'a')} {_bold(f'{a}:{b}')} {_team(wording, 'b')}",
        f"[img]{wording.url(SUMMARY_IMAGE)}[/img]" if wording.face.image_styles else "",
        _section(summed.moments_title, (_told(wording, one) for one in summed.moments)),
        _section(w("summary.best_of", team=wording.setup.teams[best.team]), [_told(wording, best)])
        if best
        else "",
        _section(w("summary.awards"), awards),
        _folded(
            wording,
            w("report.figures"),
            [
                _picture(_table(summed)),
                _text(f"{w('summary.by_round', measure=w('game.measure'))}: {course}."),
            ],
        ),
        _link(wording.url("summary.html"), w("report.summary_page")),
    )


def _told(wording: Wording, moment: Told) -> str:
    return f"[i]{_text(wording.phase_name(moment.phase))}.[/i] {_text(moment.sentence)}"


def _table(summed: Summary) -> str:
    """The players' figures in a fixed-width font, since few forums have tables. A blank line parts teams."""
    w = summed.wording.w
    headings = {
        name: w(key) if w.has(key := f"figure.{name}_short") else full
        for name, full in summed.headings.items()
    }
    width = max(map(len, summed.figures), default=0)
    lines = [" " * width + "".join(f" {heading}" for heading in headings.values())]
    for place, team in enumerate((*TEAMS, "")):
        rows = [
            nick.ljust(width)
            + "".join(f" {own.get(name) or '-':>{len(headings[name])}}" for name in headings)
            for nick, own in summed.figures.items()
            if summed.team_of(nick) == team
        ]
        lines += ["", *rows] if place and rows else rows
    return "\n".join(lines) if headings else ""
