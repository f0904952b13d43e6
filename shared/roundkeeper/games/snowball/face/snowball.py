"""The snowball fight behind the face contract."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from roundkeeper.games.face import Chapter, Face, Form, Report, RulingForm, pressed
from roundkeeper.games.protocol import Sight
from roundkeeper.games.reading import Reading
from roundkeeper.games.snowball.face import board, console, move_form, scenes, telling, totals
from roundkeeper.models import Json
from roundkeeper.words import Words

if TYPE_CHECKING:
    from roundkeeper.games.highlights import Award, Highlight


class SnowballFace(Face):
    styles = ("snowman.css", "snowball.css")
    leading_figures = ("dealt", "hits", "dodged", "covers")
    image_styles = ("snowman.css", "image.css")
    scripts = ("snowball.js",)
    fields = "first|dodge|cover|cover_from|free_attack|free_text|send|sent|(free_)?(attack|dodge)_die"
    side_posts = MappingProxyType({"claim": (), "free": ("free_attack", "free_text")})
    offences = ("swap", "long_post", "right_granted")
    news = (*offences, "free_attack", "knocked_out", "right_withdrawn")
    retold = ("face_shown", "face_entered")

    # For the templates.
    cards = staticmethod(board.cards)
    rights = staticmethod(board.rights)
    scenes = staticmethod(scenes.scenes)
    pressed = staticmethod(pressed)
    chances = staticmethod(move_form.chances)
    chance = staticmethod(move_form.chance)
    brief_chance = staticmethod(move_form.brief_chance)

    def tell(self, event: Json, teams: Mapping[str, str], w: Words) -> str:
        return telling.tell(event, teams, w)

    def story(self, report: Report, w: Words) -> list[Chapter]:
        return [scene.chapter() for scene in scenes.scenes(report, w)]

    def highlights(self, report: Report) -> "list[Highlight]":
        # This and the next few are imported late, since a post does not need them.
        from roundkeeper.games.snowball.face import highlights

        return highlights.of_round(report)

    def outcome(self, report: Report, nick: str, w: Words) -> list[str]:
        from roundkeeper.games.snowball.face import outcomes

        return outcomes.of_player(report, nick, w)

    def merits(self, events: Sequence[Json]) -> dict[str, dict[str, int]]:
        from roundkeeper.games.snowball.face import awards

        return awards.merits(events)

    def awards(self, totals: Mapping[str, Mapping[str, int]]) -> "list[Award]":
        from roundkeeper.games.snowball.face import awards

        return list(awards.earned(totals))

    def name_roll(self, key: str, w: Words) -> str:
        return telling.name_roll(key, w)

    def describe(self, move: Json, w: Words) -> str:
        return telling.describe(move, w)

    def standings(self, sight: Sight, w: Words) -> list[str]:
        return board.standings(sight, w)

    def alerts(self, sight: Sight, w: Words) -> list[str]:
        return board.alerts(sight, w) if self.can_post(sight) else []

    def opportunities(self, sight: Sight, events: Iterable[Json], w: Words) -> list[tuple[list[str], str]]:
        return board.opportunities(sight, events, w)

    def cost_of_missing(self, sight: Sight, w: Words) -> str:
        return board.freezing(sight, w)

    def quick_moves(self, post: Json, sight: Sight, w: Words) -> list[tuple[str, Json]]:
        return move_form.at_each_target(post, sight, w)

    def text_limit(self, sight: Sight) -> int:
        return int(sight.rules.post_limit)

    def read_form(self, form: Form, sight: Sight) -> Json:
        return move_form.read(form)

    def fill_form(self, move: Json, sight: Sight) -> dict[str, str]:
        return move_form.fill(move)

    def read_text(self, text: str, sight: Sight, w: Words) -> Reading:
        # The reader's dictionary is large, and only a forum thread needs it.
        from roundkeeper.games.snowball.reader import read_text

        return read_text(text, sight, w)

    def ruling_forms(self, sight: Sight, w: Words) -> list[RulingForm]:
        return console.forms(sight, w)

    def read_ruling(self, ruling: str, form: Form) -> Json:
        return console.read(ruling, form)

    def measure(self, state: Json) -> tuple[int, int]:
        return totals.health(state)

    def figures(self, events: Sequence[Json]) -> dict[str, dict[str, int]]:
        return totals.figures(events)

    def ending(self, state: Json, events: Sequence[Json]) -> str:
        return totals.ending(state, events)
