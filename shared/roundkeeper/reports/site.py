"""A match's public pages: which there are, which a change outdates, and what each holds."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from roundkeeper.games import registry
from roundkeeper.games.dice import commitment
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match
from roundkeeper.matches.visibility import match_sight
from roundkeeper.reports import bbcode, board, image, subscriptions
from roundkeeper.reports.parts import in_parts
from roundkeeper.reports.phase_view import LogView, PhaseView
from roundkeeper.reports.render import render_match
from roundkeeper.reports.summary import SUMMARY_IMAGE, Summary
from roundkeeper.words import other_language

INDEX, RULES, FEED, CALENDAR = "index.html", "rules.html", "feed.xml", "calendar.ics"
SUMMARY = ("summary.bbcode.txt", "summary.html")


def _texts_of(phase: str) -> list[str]:
    return [f"rounds/{phase}.{ending}" for ending in ("json", "bbcode.txt", "html")]


def _of_phase(match: Match, phase: str) -> list[str]:
    """The names of a phase's pages. The image comes before the texts that show it."""
    has_image = registry.face(match.setup.game).image_styles
    return [*([image.name(phase)] if has_image else ()), *_texts_of(phase)]


def has_summary(match: Match) -> bool:
    return match.over and match.phase is None and bool(match.recent)


def names(match: Match) -> list[str]:
    """Every page. The index is last, so that it never links to a page that is not there yet."""
    return _names(match, match.resolved)


def _names(match: Match, phases: Iterable[str]) -> list[str]:
    rounds = [name for phase in phases for name in _of_phase(match, phase)]
    chart = [SUMMARY_IMAGE] if registry.face(match.setup.game).image_styles else []
    return [*rounds, *((*chart, *SUMMARY) if has_summary(match) else ()), RULES, FEED, CALENDAR, INDEX]


def outdated(match: Match, entries: Iterable[Entry]) -> list[str]:
    wanted, retold = {INDEX}, set[str]()
    for entry in entries:
        if entry.traits.republishes == "site":
            return names(match)
        if entry.seq == 1 or entry.traits.republishes == "terms":
            wanted |= {RULES, FEED, CALENDAR}
        if entry.closed or entry.withdraws_words:
            retold.add(entry.phase)
            wanted.update(_texts_of(entry.phase))
        if entry.closed:
            wanted.update((image.name(entry.phase), FEED, CALENDAR, SUMMARY_IMAGE, *SUMMARY))
        if entry.opened or entry.traits.republishes == "calendar":
            wanted.add(CALENDAR)
    return [name for name in _names(match, filter(retold.__contains__, match.resolved)) if name in wanted]


class Pages:
    """Makes a match's public pages, from the public's `log_view`. `practice`: whether the site offers it."""

    def __init__(
        self,
        log_view: LogView,
        *,
        practice: bool,
        site_name: str = "",
        marks: Mapping[str, board.Mark] | None = None,
    ) -> None:
        self._log_view = log_view
        self._wording = log_view.wording
        self._practice = practice
        self._site_name = site_name
        self._marks = marks or {}

    def make(self, name: str) -> str | bytes:
        """The content of the page with this name, which is one of `names`."""
        wording = self._wording
        if name.startswith("rounds/"):
            phase, _, ending = name.removeprefix("rounds/").partition(".")
            return self._round(self._log_view.phase_view(phase), ending)
        makers: dict[str, Callable[[], str | bytes]] = {
            INDEX: self._index,
            RULES: lambda: self._html(RULES, "rules", rules=wording.rules, practice=self._practice),
            FEED: lambda: subscriptions.feed(wording, self._site_name),
            CALENDAR: lambda: subscriptions.deadlines(wording),
            "summary.html": lambda: self._html(
                name,
                "summary",
                summary=self._summary,
                image=wording.face.image_styles and wording.url(SUMMARY_IMAGE),
            ),
            SUMMARY_IMAGE: self._chart,
            "summary.bbcode.txt": lambda: bbcode.summary(self._summary),
        }
        return makers[name]()

    def _html(self, name: str, template: str, **values: Any) -> str:
        wording = self._wording
        other = other_language(wording.w.language)
        links = {"other_language": other, "other_address": wording.path(name, other)}
        return render_match(
            f"pages/{template}.html",
            wording,
            **links,
            site_name=self._site_name,
            resume=wording.practice_link,
            **values,
        )

    @cached_property
    def _summary(self) -> Summary:
        return Summary(self._wording, self._log_view.shown())

    def _chart(self) -> bytes:
        wording, summary = self._wording, self._summary
        subtitle = wording.w("summary.by_round", measure=wording.w("game.measure"))
        svg = render_match(
            "summary.svg",
            wording,
            summary=summary,
            title=wording.result(summary.last.state),
            subtitle=subtitle,
        )
        return image.as_png(svg, colours=wording.setup.colours)

    def _index(self) -> str:
        match = self._wording.match
        phase_view = None if match.over else self._log_view.phase_view(match.current).shortened()
        return self._html(
            INDEX,
            "match",
            phase_view=phase_view,
            sight=match_sight(match, shown=phase_view.shown if phase_view else ()),
            commitment=match.phase and commitment(match.phase.seed),
            has_summary=has_summary(match),
            tag=match.opaque(
                "public", match.news.get("all"), *sorted(map(str, self._marks.items())), length=8
            ),
            readings=board.lines(self._wording, self._marks) if match.setup.moves == "forum" else [],
        )

    def _round(self, phase_view: PhaseView, ending: str) -> str | bytes:
        if ending == "png":
            return image.of_phase(phase_view)
        if ending == "json":
            return json.dumps(phase_view.document(), ensure_ascii=False, separators=(",", ":"))
        if ending == "bbcode.txt":
            return bbcode.report(phase_view)
        resolved = self._wording.match.resolved
        return self._html(
            f"rounds/{phase_view.id}.html",
            "round",
            phase_view=phase_view,
            part_count=len(in_parts(bbcode.report(phase_view))),
            previous=resolved[: resolved.index(phase_view.id)][-1:],
            commitment=commitment(phase_view.closed.seed),
            image=image.url(phase_view),
        )
