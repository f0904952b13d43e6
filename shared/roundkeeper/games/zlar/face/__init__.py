"""Zlar as people see it. The templates reach the views through `face`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from roundkeeper.games.face import Chapter, Face, Form, Report, RulingForm
from roundkeeper.games.protocol import Sight
from roundkeeper.games.reading import FormReading, Reading
from roundkeeper.games.zlar.face import (
    advice,
    crowds,
    drawing,
    fields,
    judging,
    planner,
    proposal,
    rulebook,
    scene,
    story,
    tally,
    telling,
    text_map,
    wording,
)
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.words import Words

if TYPE_CHECKING:
    from roundkeeper.games.highlights import Award, Highlight


class ZlarFace(Face):
    styles = ("map.css", "view.css", "zlar.css")
    scripts = ("plan.js", "overlay.js", "planner.js", "story.js")
    practice_role = "attacker"
    leading_figures = ("points", "goals", "saves", "steals")
    image_styles = ("map.css",)
    fields = "(to|height|action|toward|speed|catch)[0-3]|ring|height|choose|typed|read|told|picture"
    word_fields = ("typed", "read", "told", "picture")

    acts = staticmethod(story.acts)
    ball_lines = staticmethod(wording.ball_lines)
    crowds = staticmethod(crowds.of)
    lines = staticmethod(drawing.lines)
    marked = staticmethod(proposal.marked)
    numbers = staticmethod(rulebook.numbers)
    outlook = staticmethod(scene.outlook_of)
    pass_targets = staticmethod(planner.pass_targets)
    pitch = drawing.Pitch
    plan = staticmethod(planner.for_sight)
    script_words = staticmethod(planner.script_words)
    shot_table = staticmethod(rulebook.shot_table)
    shot_map = staticmethod(rulebook.shot_map)
    whereabouts = staticmethod(wording.whereabouts)

    def tell(self, event: Json, teams: Mapping[str, str], w: Words) -> str:
        return telling.tell(event, teams, w)

    def story(self, report: Report, w: Words) -> list[Chapter]:
        return story.chapters(report, w)

    def highlights(self, report: Report) -> "list[Highlight]":
        # This and the next few are imported late, since a post does not need them.
        from roundkeeper.games.zlar.face import highlights

        return highlights.of_phase(report)

    def outcome(self, report: Report, nick: str, w: Words) -> list[str]:
        from roundkeeper.games.zlar.face import outcomes

        return outcomes.of_player(report, nick, w)

    def merits(self, events: Sequence[Json]) -> dict[str, dict[str, int]]:
        from roundkeeper.games.zlar.face import awards

        return awards.merits(events)

    def awards(self, totals: Mapping[str, Mapping[str, int]]) -> "list[Award]":
        from roundkeeper.games.zlar.face import awards

        return list(awards.earned(totals))

    def name_roll(self, key: str, w: Words) -> str:
        return telling.name_roll(key, w)

    def scoreboard(self, sight: Sight, w: Words) -> list[str]:
        return story.scoreboard(sight, w)

    def describe(self, move: Json, w: Words) -> str:
        return wording.describe(move, w)

    def standings(self, sight: Sight, w: Words) -> list[str]:
        return wording.standings(sight, w)

    def picture(self, sight: Sight, w: Words) -> str:
        return f"{text_map.write(scene.position(sight, sight.state))}\n\n{w('map.text_legend')}"

    def alerts(self, sight: Sight, w: Words) -> list[str]:
        return wording.alerts(sight, w)

    def opportunities(self, sight: Sight, events: Iterable[Json], w: Words) -> list[tuple[list[str], str]]:
        """Tell a player that they have a part in a penalty shot."""
        penalty = sight.state["penalty"]
        lines = wording.alerts(sight, w) if penalty else []
        return [([f"{sight.state['round']} {sight.state['score']} {line}"], line) for line in lines]

    def advice(self, sight: Sight, w: Words) -> str:
        return advice.for_sight(sight, w)

    def can_post(self, sight: Sight) -> bool:
        return sight.me in sight.expected or bool(sight.expected and sight.extras.get("may_choose"))

    def read_form(self, form: Form, sight: Sight) -> Json:
        return fields.read(form, sight)

    def fill_form(self, move: Json, sight: Sight) -> dict[str, str]:
        return fields.fill(move, sight)

    def without_refused(self, move: Json, refused: Refused) -> Json | None:
        return fields.without_refused(move, refused)

    def read_text(self, text: str, sight: Sight, w: Words) -> Reading:
        return proposal.of_post(text, sight, w)

    def read_words(self, form: Form, sight: Sight) -> FormReading | None:
        return proposal.of_form(form, sight)

    def needs_preview(self, post: Json) -> bool:
        return "typed" in post

    def ruling_forms(self, sight: Sight, w: Words) -> list[RulingForm]:
        return judging.forms(sight, w)

    def read_ruling(self, ruling: str, form: Form) -> Json:
        return judging.read(ruling, form)

    def failed(self, events: Sequence[Json]) -> set[str]:
        return tally.failed(events)

    def measure(self, state: Json) -> tuple[int, int]:
        return state["score"]["a"], state["score"]["b"]

    def figures(self, events: Sequence[Json]) -> dict[str, dict[str, int]]:
        return tally.figures(events)

    def ending(self, state: Json, events: Sequence[Json]) -> str:
        return tally.ending(state, events)


face = ZlarFace()
