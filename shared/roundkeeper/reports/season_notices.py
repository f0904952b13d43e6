"""What a season tells its channels: one notice for each line of its public record."""

from roundkeeper.matches import tokens
from roundkeeper.matches.notice import PER_ENTRY, Notice
from roundkeeper.reports.season_site import OWN_EVENTS
from roundkeeper.reports.season_wording import SeasonWording
from roundkeeper.seasons.model import Event, Season
from roundkeeper.times import stamp


def type_of(event: Event) -> str:
    """An event's type for channels. docs/schemas/ describes the `data` of each type."""
    return f"season.{event.kind if event.kind in OWN_EVENTS else 'ruling'}"


def notices(season: Season, site_url: str, told: int) -> list[Notice]:
    """The notices of the season's events after the first `told`."""
    wording = SeasonWording(season, site_url)
    return [_notice(wording, number, event) for number, event in enumerate(season.events[told:], told + 1)]


def _notice(wording: SeasonWording, number: int, event: Event) -> Notice:
    season, url, is_test = wording.season, wording.url(), event.kind == "test"
    ruling = {} if event.kind in OWN_EVENTS else {"ruling": event.kind, "reason": event.reason}
    return Notice(
        number=number * PER_ENTRY,
        id=f"msg_{tokens.derive(season.salt, 'notice', str(number), length=24)}",
        type="test" if is_test else type_of(event),
        timestamp=stamp(event.at),
        data={"season": season.id, "fixture": event.fixture, **event.facts, **ruling, "url": url},
        title=season.setup.title,
        paragraphs=[wording.w("chat.test") if is_test else wording.event(event)],
        url=url,
        has_image=event.kind in ("result", "finished"),
        only=event.facts["channel"] if is_test else None,
    )
