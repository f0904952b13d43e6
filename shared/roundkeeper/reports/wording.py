"""A match's facts in words: phases, events and rulings. All of it is plain text."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from roundkeeper.games import registry
from roundkeeper.games.protocol import Sight
from roundkeeper.links import season_folder, site_path
from roundkeeper.matches import agenda, calendar
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import LOBBY, Match
from roundkeeper.matches.payloads import DaysOff
from roundkeeper.models import Json
from roundkeeper.reports.time_wording import TimeWording
from roundkeeper.times import read_time
from roundkeeper.words import Language

VARIANTS = ("hidden", "bot", "early", "days", "wait_minutes", "starts_at", "ruling")
"""Fields of an entry's data that change its sentence."""


class Wording(TimeWording):
    """Puts one match's facts into the words of one language."""

    def __init__(self, match: Match, site_url: str, language: Language | None = None) -> None:
        super().__init__(match.setup, language)
        self.match = match
        self.site_url = site_url
        self.practice_link = ""
        """The player's own page, if they are practising. The match's pages then lie under it."""
        self._game = registry.game(match.setup.game)
        self.face = registry.face(match.setup.game)

    @cached_property
    def rules(self) -> Any:
        return self._game.house_rules.model_validate(self.setup.rules)

    def sight(self, state: Json, extras: Json, moves: Json | None = None) -> Sight:
        """The public's sight of a position that the log keeps."""
        return Sight(self.rules, self.setup.teams, state, extras, moves or {}, moved=list(moves or ()))

    def path(self, name: str = "index.html", language: Language | None = None) -> str:
        """The path of one of the match's pages, in the reader's language unless given another."""
        language = language or self.w.language
        if self.practice_link:
            return f"{self.practice_link}/{language}/{name}"
        return site_path(self.match.id, name if language == self.setup.language else f"{language}/{name}")

    @property
    def season_path(self) -> str:
        """The public page of the match's season."""
        assert self.match.season
        return self.path().replace(self.match.id, season_folder(self.match.season.id), 1)

    def url(self, name: str = "index.html") -> str:
        return self.site_url + site_path(self.match.id, name)

    @property
    def days_off(self) -> str:
        """A sentence on the days off that had not passed at the match's latest change, or nothing."""
        match = self.match
        today = calendar.local(self.setup, match.last.at if match.last else match.created).date().isoformat()
        days = self.days((day for day in match.days_off if day >= today), match.weekdays_off)
        return self.w("page.days_off", days=days) if days and not match.over else ""

    @property
    def how_to_post(self) -> str:
        if self.match.forum.following == "unattended":
            return self.w("following.how_to_post")
        return self.w("report.how_to_post_forum" if self.setup.moves == "forum" else "report.how_to_post")

    def waiting(self, nicks: Iterable[str]) -> str:
        """A sentence on who has no move. On a forum they may have written one that is not yet entered."""
        key = "report.not_entered" if self.setup.moves == "forum" else "report.waiting"
        return self.w(key, nicks=", ".join(nicks))

    def phase_name(self, phase: str) -> str:
        if phase == LOBBY:
            return self.w("start.before" if self.match.starts_at else "report.lobby")
        number, *interlude = phase.split("-")
        name = self.w("report.round", round=number)
        if interlude:
            name += f": {self.w(f'interlude.{interlude[0]}')}"
        return name if interlude[1:] in ([], ["1"]) else f"{name} ({interlude[1]})"

    def result(self, state: Json | None) -> str:
        """How the match ended, given its last state."""
        winner = state and state["result"]
        if winner in self.setup.teams:
            return self.w("report.winner", team=self.setup.teams[str(winner)])
        return self.w("report.draw" if winner else "report.abandoned")

    def lines(self, events: Iterable[Json]) -> list[str]:
        told = (self.face.tell(event, self.setup.teams, self.w) for event in events)
        return [line for line in told if line]

    def public_lines(self, events: Iterable[Json]) -> list[str]:
        """The events as sentences, without what only the poster needs to hear."""
        return self.lines(event for event in events if event["type"] not in self._game.shortfalls)

    def shortfalls(self, entry: Entry) -> list[str]:
        """How a post did less than it asked for."""
        return self.lines(event for event in entry.events if event["type"] in self._game.shortfalls)

    def ruling(self, entry: Entry) -> str:
        """An entry that is no post, in a sentence; empty if its events say it all, or it is no news."""
        data, w = entry.data, self.w
        if entry.kind is Kind.DAYS_OFF:
            off = DaysOff.of(entry)
            data = data | {"days": self.days(off.days, off.weekdays)}
        variants = (f"log.{entry.kind}_{name}" for name in VARIANTS if data.get(name))
        key = next(filter(w.has, variants), f"log.{entry.kind}")
        if not w.has(key):
            return ""
        deadline = self.time(read_time(data["deadline"])) if "deadline" in data else ""
        line = w(
            key,
            nick=entry.nick or w("report.master"),
            out=data.get("out"),
            name=data.get("name"),
            team=self.setup.teams.get(data.get("team", "")),
            days=data.get("days"),
            n=data.get("wait_minutes", 0),
            time=self.time(read_time(data["starts_at"])) if data.get("starts_at") else "",
        )
        effects = [w(f"log.{name}") for name in ("reopened", "stays_closed") if data.get(name)]
        return " ".join([line, *effects, *([w("report.deadline", time=deadline)] if deadline else [])])

    def told(self, entry: Entry) -> list[str]:
        """An entry that is no post, with its events."""
        return [line for line in (self.ruling(entry), *self.lines(entry.events)) if line]

    def reason(self, entry: Entry) -> str:
        return self.w("report.reason", reason=entry.reason) if entry.reason else ""

    def roster(self, people: Iterable[Json]) -> dict[str, str]:
        """Each team's players in one line, by the team's name."""
        members: dict[str, list[str]] = {name: [] for name in self.setup.teams.values()}
        for person in people:
            marks = [self.w(f"role.{person['role']}")] if person.get("role") else []
            marks += [self.w(f"report.{mark}") for mark in ("captain", "bot") if person.get(mark)]
            shown = f"{person['nick']} ({', '.join(marks)})" if marks else person["nick"]
            members[self.setup.teams[person["team"]]].append(shown)
        return {team: ", ".join(nicks) for team, nicks in members.items()}

    @property
    def start(self) -> str:
        """A sentence on when a scheduled match starts, or nothing."""
        starts_at = agenda.opens_at(self.match)
        return self.w("log.start_moved_starts_at", time=self.time(starts_at)) if starts_at else ""

    @property
    def line_up(self) -> dict[str, str]:
        """The `roster` of a scheduled match."""
        return self.roster(person.plain() for person in self.match.picked)

    def house_rules(self) -> list[tuple[str, str]]:
        """The name and value of each house rule that the match has changed, and of its own options."""
        w, setup = self.w, self.setup
        usual = self._game.house_rules().model_dump(mode="json", by_alias=True)
        changed = [
            (w(f"house.{name}"), w(key) if w.has(key := f"house.{name}_is_{value}") else self._value(value))
            for name, value in setup.rules.items()
            if value != usual.get(name)
        ]
        options = {name: getattr(setup, name) for name in ("min_text", "wait_minutes", "auto_end")}
        options["moves_by"] = w("report.on_forum") if setup.moves == "forum" else ""
        return changed + [
            (w(f"report.{name}"), self._value(value)) for name, value in options.items() if value
        ]

    def _value(self, value: Any) -> str:
        if isinstance(value, bool):
            return self.w("report.yes" if value else "report.no")
        if isinstance(value, list):
            return ", ".join(map(str, value))
        return self.w("report.own") if "\n" in str(value) else str(value)
