"""Posts for a forum, in the few tags that phpBB and mybb.ru share. None needs its links or its image."""

from collections.abc import Iterable

from roundkeeper.games.protocol import Sight
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.reports import image
from roundkeeper.reports.markup import as_bbcode, as_masters_bbcode, without_brackets
from roundkeeper.reports.phase_view import Moment, PhaseView
from roundkeeper.reports.summary import Summary
from roundkeeper.reports.wording import Wording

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


def report(phase_view: PhaseView) -> str:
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
        _bold(wording.result(after.state))
        if phase_view.closed.last
        else _deadline(wording, phase_view.next_deadline),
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
        "\n".join(f"{_bold(team)}: {_text(players)}" for team, players in roster.items()),
        _terms(wording),
        _standings(wording, sight, wording.face.picture(sight, w)),
        _deadline(wording, wording.match.deadline),
        _text(wording.days_off),
        _text(wording.how_to_post),
        _link(wording.url(), w("report.match_page")),
        _link(wording.url("rules.html"), w("report.rules_page")),
    )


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
    body = _text("\n".join(lines)), _text(reason), _link(wording.url(), wording.w("report.match_page"))
    return _post(_heading(wording, phase_view.name), *body) if lines else ""


def summary(summed: Summary) -> str:
    wording, w = summed.wording, summed.wording.w
    course = [f"{wording.phase_name(phase)}: {a} — {b}" for phase, (a, b) in summed.course]
    figures = [
        f"{_bold(nick)}: "
        + _text(", ".join(f"{w(f'figure.{name}').lower()} — {own.get(name, 0)}" for name in summed.columns))
        for nick, own in summed.figures.items()
    ]
    return _post(
        _heading(wording, w("report.summary")),
        _bold(wording.result(summed.last.state)) + f"\n{_text(summed.ending)}",
        _standings(wording, summed.last, ""),
        _section(f"{w('game.measure')}: {' — '.join(wording.setup.teams.values())}", map(_text, course)),
        _section(w("report.figures"), figures),
        _link(wording.url("summary.html"), w("report.summary_page")),
    )
