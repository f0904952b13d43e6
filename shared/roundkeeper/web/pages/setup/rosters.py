"""A team as a master pastes it: nicks, with roles and marks in either language.

The reading is a proposal that the master sees and edits, so what is unclear is only marked as doubtful.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from roundkeeper.games import registry
from roundkeeper.text import fold, one_line
from roundkeeper.web.pages.lists import Line, is_quoted, quoted, read_lines, read_names, write_names
from roundkeeper.words import LANGUAGES, Words

MARKS = ("captain", "bot", "reserve")
_DASH = re.compile(r"\s+[-–—|/]\s+|\s*[–—\t]\s*|:\s+")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]$")
_QUOTED = re.compile(r'«[^«»]+»|“[^“”]+”|"[^"]+"')
_LABEL = re.compile(r"([\w ]+?)\s*(?::|\s[-–—]\s|[–—])\s*(.*)")
_ORDINAL = re.compile(r"[0-9]{1,2}(?:-?а?я|st|nd|rd|th)?", re.IGNORECASE)
# Remarks, two nicks with "and" between them, a number of a list, and a whole sentence.
_ODD = re.compile(r"[()?!:]|\s(?:и|and|&)\s|^[0-9]+\W|^\W+\s|(?:\s\S+){2}", re.IGNORECASE)


@dataclass
class Member:
    nick: str
    role: str | None = None
    marks: set[str] = field(default_factory=set)
    doubt: str = ""
    """What was typed, if it may have been misread."""
    names: list[str] = field(default_factory=list)
    """Other names that posts call them by."""


@dataclass
class Roster:
    name: str = ""
    members: list[Member] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Headings, vacant places and what is struck out."""
    unsure: list[str] = field(default_factory=list)
    """Lines that were taken for headings, but may be players."""
    colour: str = ""


class _Vocabulary:
    def __init__(self, game: str) -> None:
        self.roles = set(registry.game(game).roles)
        self.words: dict[str, str] = {}
        both = [Words(language, registry.folder(game)) for language in LANGUAGES]
        for w in both:
            for role in self.roles:
                others = w(f"role.{role}_also").split() if w.has(f"role.{role}_also") else []
                self.words |= {fold(name): role for name in (role, w(f"role.{role}"), *others)}
            self.words |= {fold(name): mark for mark in MARKS for name in w(f"setup.marks_{mark}").split()}
        also = "|".join(re.escape(one) for w in both for one in w("setup.marks_names").split(", "))
        self.other_names = re.compile(rf"\((?:{also})[:\s]((?:«[^«»]*»|[^()«])*)\)", re.IGNORECASE)
        self.vacant, self.team, self.joining, self.ordinal, self.main = (
            {fold(word) for w in both for word in w(f"setup.marks_{kind}").split()}
            for kind in ("vacant", "team", "joining", "ordinal", "main")
        )

    def _words(self, text: str) -> list[str]:
        return [word for word in map(fold, re.findall(r"[^\s,;/+().]+", text)) if word not in self.joining]

    def tags(self, text: str) -> set[str]:
        """The roles and marks that the text names, if it names nothing else."""
        words = self._words(text)
        return {self.words[word] for word in words} if set(words) <= set(self.words) else set()

    def is_vacant(self, text: str) -> bool:
        return not text.strip(" .…_–—-?•") or self.vacant.issuperset(self._words(text) or [text])

    def heading(self, text: str) -> str | None:
        """The role or mark that the text names as a heading before nicks. A role may be in the plural."""
        typed = "".join(self._words(text))
        for name, tag in self.words.items():
            is_plural = re.fullmatch(rf"{re.escape(name[:-2])}\w{{1,2}}[ыиеs]", typed)
            if len(name) > 4 and (typed == name or (tag in self.roles and is_plural)):
                return tag
        return None

    def is_main(self, text: str) -> bool:
        """Whether the text is a heading such as `Starting line-up`, which ends the reserve."""
        return self.main.issuperset(self._words(text.rstrip(":")) or [text])

    def team_name(self, heading: str) -> str:
        whole = one_line(heading.replace(":", " "))
        word, _, name = whole.partition(" ")
        if fold(word) in self.ordinal or _ORDINAL.fullmatch(word):
            word, _, name = name.partition(" ")
            name = name or whole
        name = name if fold(word) in self.team else ""
        if name.lstrip("№#").isdecimal():
            return f"{word} {name}"
        return name[1:-1] if is_quoted(name) else name

    def tag(self, member: Member, tags: Iterable[str]) -> None:
        for tag in sorted(tags):
            if tag in MARKS:
                member.marks.add(tag)
            elif member.role in (None, tag):
                member.role = tag
            else:
                member.doubt = member.nick


def read_rosters(text: str, game: str, *, by_colons: bool = False) -> list[Roster]:
    """Read a pasted list as one team or more. A heading such as `Team Penguins` begins the next.

    With `by_colons` a bare `Penguins:` is one too, if there are several and no heading says "team".
    """
    known, lines, rosters = _Vocabulary(game), read_lines(text), [Roster()]
    above: str | None = None
    labelled, has_items = [_labelled(line, known) for line in lines], any(line.is_item for line in lines)
    titles = [line.text for label, line in labelled if not label and _is_title(line, known)]
    titles = [title for title in titles if not known.is_main(title)]
    by_colons = by_colons and len(titles) > 1 and not any(map(known.team_name, titles))
    for number, (label, line) in enumerate(labelled):
        roster, below = rosters[-1], labelled[number + 1 :]
        if label and not line.pieces:
            above = label
        elif line.is_struck:
            roster.left_out.append(line.typed)
        elif not (label or line.is_item) and known.is_main(line.text) and (above or line.text.endswith(":")):
            above = None
            roster.left_out.append(line.typed)
        elif not label and _is_title(line, known, is_last=not below):
            above, name = None, line.text.strip(": ") if by_colons else known.team_name(line.text)
            if name and roster.members:
                rosters.append(roster := Roster())
            if name:
                has_items = _has_items(
                    lines[number + 1 :], titles if by_colons else filter(known.team_name, titles)
                )
            roster.name = roster.name or name
            roster.left_out.append(line.typed)
        elif not (label or above) and _may_be_heading(line, below, known, is_first=not roster.members):
            roster.unsure.append(line.typed)
        else:
            above = None if label else above
            for member in _members(line, known):
                known.tag(member, filter(None, [label or above]))
                if has_items and not (line.is_item or label or above):
                    member.doubt = line.typed
                _enlist(roster, member, line, known)
    for roster in rosters:
        _take_bare_roles(roster.members, known)
    return rosters


def read_roster(text: str, game: str) -> Roster:
    """Read a pasted list as one team. Whoever stands under another team's heading is doubtful."""
    roster, *others = read_rosters(text, game)
    for other in others:
        roster.members += [replace(one, doubt=f"{other.name}: {one.nick}") for one in other.members]
        roster.left_out += other.left_out
        roster.unsure += other.unsure
    return roster


def _labelled(line: Line, known: _Vocabulary) -> tuple[str | None, Line]:
    """The role or mark with which a line such as `Seeker: Ann` or `Reserves` begins, and what follows it."""
    found = _LABEL.fullmatch(line.text)
    word, rest = found.groups() if found else (line.text, "")
    label = None if known.tags(rest) or (line.is_item and not found) else known.heading(word)
    return label, replace(line, text=rest) if label else line


def _is_title(line: Line, known: _Vocabulary, *, is_last: bool = False) -> bool:
    return not line.is_item and (line.text.endswith(":") or bool(not is_last and known.team_name(line.text)))


def _has_items(lines: Sequence[Line], headings: Iterable[str]) -> bool:
    """Whether a numbered or bulleted line comes before the next team's heading."""
    ends = set(headings)
    return any(line.is_item for line in takewhile(lambda line: line.text not in ends, lines))


def _may_be_heading(
    line: Line, below: Sequence[tuple[str | None, Line]], known: _Vocabulary, *, is_first: bool
) -> bool:
    """Whether it is a bare line, with no number, role or mark, above where a list begins."""
    if line.is_item or line.number is not None:
        return False
    section = takewhile(lambda one: not (one[0] or _is_title(one[1], known)), below)
    item = next((one for _, one in section if one.is_item), None)
    begins = item is not None and (is_first or item.number == 1)
    return begins and not any(one.role or one.marks or one.names for one in _members(line, known))


def _members(line: Line, known: _Vocabulary) -> list[Member]:
    """The people that a line names. After a comma, a role or a mark belongs to the nick before it."""
    members: list[Member] = []
    for piece in line.pieces:
        if members and (tags := known.tags(piece)):
            known.tag(members[-1], tags)
            if tags == {"bot"}:
                members[-1].doubt = line.text
        else:
            members.append(_member(piece, known))
    return members


def _member(piece: str, known: _Vocabulary) -> Member:
    nick, tags, names = piece.removeprefix("@"), set[str](), []
    found = known.other_names.search(nick)
    if found and not is_quoted(nick):
        nick, names = (nick[: found.start()].rstrip() + nick[found.end() :]).strip(), read_names(found[1])
    while shorter := next(((rest, more) for rest, more in _endings(nick, known) if more), None):
        nick, tags = shorter[0].strip(), tags | shorter[1]
    if is_quoted(nick):
        member = Member(one_line(nick[1:-1]))
    else:
        is_odd = _DASH.search(nick) or _ODD.search(nick) or known.tags(nick) or known.team_name(nick)
        member = Member(one_line(nick), doubt=piece if is_odd else "")
    member.names = names
    known.tag(member, tags)
    return member


def _endings(text: str, known: _Vocabulary) -> Iterator[tuple[str, set[str]]]:
    """The ways to cut the text into a nick and the roles or marks after it."""
    if brackets := _BRACKETS.search(text):
        yield text[: brackets.start()], known.tags(brackets[1])
    for dash in list(_DASH.finditer(text))[-1:]:
        yield text[: dash.start()], known.tags(text[dash.end() :])
    nick, hyphen, last = text.rpartition("-")
    if hyphen:
        yield nick, known.tags(last) - set(MARKS)


def _enlist(roster: Roster, member: Member, line: Line, known: _Vocabulary) -> None:
    """Add a member to the roster. A captain who is named both in the list and beside it is added once."""
    same = next((one for one in roster.members if one.nick == member.nick), None)
    if known.is_vacant(member.nick) and not _QUOTED.search(line.text):
        roster.left_out.append(line.typed)
    elif same and "captain" in same.marks ^ member.marks:
        same.doubt, same.names = same.doubt and member.doubt, same.names or member.names
        known.tag(same, filter(None, [member.role, *member.marks]))
    else:
        roster.members.append(member)


def _take_bare_roles(members: Sequence[Member], known: _Vocabulary) -> None:
    """Read `Dark Seeker` as a nick with a role if the whole list is written so, and else mark it doubtful."""
    ends = [(member, *member.nick.rpartition(" ")[::2]) for member in members if not member.role]
    bare = [(member, nick, role) for member, nick, last in ends if (role := known.tags(last) & known.roles)]
    for member, nick, role in bare:
        if nick and len(bare) == len(members) > 1:
            member.nick, member.doubt = nick, ""
            known.tag(member, role)
        else:
            member.doubt = member.nick


def write_roster(members: Iterable[Member], game: str, w: Words) -> str:
    """A list that reads as these members. `w` has the game's words."""
    lines: list[str] = []
    for member in members:
        is_plain = read_roster(f"1. {member.nick}", game).members == [Member(member.nick)]
        role = f" — {w(f'role.{member.role}')}" if member.role else ""
        marks = ", ".join(w(f"setup.marks_{mark}").split()[0] for mark in MARKS if mark in member.marks)
        line = (member.nick if is_plain else quoted(member.nick)) + role + (f" ({marks})" if marks else "")
        if member.names:
            line += f" ({w('setup.marks_names').split(', ')[0]}: {write_names(member.names)})"
        lines.append(f"{len(lines) + 1}. {line}")
    return "\n".join(lines)
