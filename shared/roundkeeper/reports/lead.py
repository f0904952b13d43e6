"""What a report opens with: a headline and commentary, as the master has rewritten them or as they came."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from roundkeeper.games.highlights import Highlight
from roundkeeper.matches.kinds import Kind
from roundkeeper.reports.commentary import Commentary
from roundkeeper.reports.markup import as_html, as_plain, with_addresses

if TYPE_CHECKING:
    from roundkeeper.reports.phase_view import PhaseView

HEADLINE_LENGTH = 120
"""A longer first line of the master's is a paragraph."""


class Lead:
    def __init__(self, phase_view: "PhaseView", highlights: Sequence[Highlight]) -> None:
        self._phase_view = phase_view
        wording, report = phase_view.wording, phase_view.report
        self.commentary = Commentary(
            highlights, wording.w, list(report.after.players), wording.match.id, report.round
        )
        typed = phase_view.typed_narration("commentary")
        first, _, rest = typed.partition("\n")
        has_headline = rest.strip() and len(first) <= HEADLINE_LENGTH and as_plain(first).strip()
        self._own_headline = as_plain(first).strip() if has_headline else ""
        self.rewritten = rest.strip() if has_headline else typed
        """The master's text with its tags, if there is one."""

    @property
    def headline(self) -> str:
        return self._own_headline or self._usual_headline

    @property
    def text(self) -> str:
        """The headline and commentary as plain text."""
        return as_plain(with_addresses(self.rewritten)) or self._usual_text

    @property
    def html(self) -> str:
        """The master's version as HTML, or else the usual one as plain text, which the template escapes."""
        return as_html(with_addresses(self.rewritten)) if self.rewritten else self._usual_text

    @property
    def draft(self) -> str:
        """What the master starts from."""
        return f"{self._usual_headline}\n\n{self._usual_text}".strip()

    @property
    def _is_cut_short(self) -> bool:
        """Whether the match was ended by a ruling, which the game's highlights know nothing of."""
        top = self.commentary.top
        return not self._phase_view.report.played and not (top and top.weight == 100)

    @cached_property
    def _usual_headline(self) -> str:
        view = self._phase_view
        return view.wording.result(view.closed.state) if self._is_cut_short else self.commentary.headline

    @cached_property
    def _usual_text(self) -> str:
        view = self._phase_view
        endings = (Kind.FORFEITED, Kind.ABANDONED, Kind.WITHDRAWN) if self._is_cut_short else ()
        rulings = [view.wording.ruling(entry) for entry in view.shown if entry.kind in endings]
        return " ".join(filter(None, (self.commentary.text, *rulings[-1:])))
