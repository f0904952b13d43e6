"""A snowball fight to play at in tests, through the steps that a live match takes."""

from dataclasses import replace

import pytest

from roundkeeper.games import registry
from roundkeeper.games.dice import Dice
from roundkeeper.games.protocol import Entered, Play
from roundkeeper.games.steps import Step, read_post, take
from roundkeeper.matches.sight import sight
from roundkeeper.refusal import Refused
from roundkeeper.words import Words
from tests.support.wording import assert_worded

GAME, FACE = registry.game("snowball"), registry.face("snowball")
RU, EN = (Words(language, registry.folder("snowball")) for language in ("ru", "en"))
TEAMS = {"a": "Снегири", "b": "Пингвины"}
ROSTER = {"a": ("Аня", "Боря", "Вера", "Дима"), "b": ("Глеб", "Ева", "Женя", "Кира")}


class Arena:
    """Keyword arguments give a player's fields. A die that is not in `faces` shows its highest face."""

    def __init__(self, rules=None, rights=(), size=4, **players):
        self.rules = GAME.house_rules(**rules or {})
        shown = [
            {"nick": nick, "team": team, **players.get(nick, {})}
            for team, nicks in ROSTER.items()
            for nick in nicks[:size]
        ]
        rights = [{"team": team, "round": 1} for team in rights]
        self.state = GAME.load_case(self.rules, {"players": shown, "free_attacks": rights})
        self.version = GAME.version
        self.faces = {}
        self.texts = {}
        self.events = []
        self.rolls = []

    def roll(self, key, sides):
        return self.faces.get(key, sides)

    def take(self, step):
        """The step's events."""
        play = Play(self.rules, self.state, Dice(self.roll), self.version)
        self.standing = take(GAME, play, step)
        self.events += play.events
        self.rolls = play.dice.rolls
        return play.events

    def post(self, by, entered=None, **body):
        step, text = read_post(GAME, self.rules, self.state, self.state.seat_of(by), body)
        events = self.take(step.model_copy(update={"entered": entered}))
        if self.standing:
            self.texts[by] = text
        return events

    def enter(self, by, **body):
        """As the master."""
        return self.post(by, Entered(), **body)

    def amend(self, by, **body):
        return self.post(by, Entered(amend=True), **body)

    def substitute(self, out, nick, thaw=None):
        return self.take(Step(do="substitute", seat=self.state.seat_of(out), nick=nick, thaw=thaw))

    def rename(self, old, nick):
        self.texts[nick] = self.texts.get(old, "")
        return self.take(Step(do="rename", seat=self.state.seat_of(old), nick=nick))

    def refusal(self, act, *arguments, **body):
        """The code with which `act`, such as `self.post`, is refused. It must leave the state alone."""
        before = self.state.model_copy(deep=True)
        with pytest.raises(Refused) as caught:
            act(*arguments, **body)
        assert self.state == before
        assert_worded(caught.value, RU, EN)
        return caught.value.code

    def warnings(self, by, **body):
        seat = self.state.seat_of(by)
        move, text = GAME.read(self.rules, self.state, seat, body)
        return GAME.warnings(self.rules, self.state, seat, move, GAME.facts(text))

    def announce(self):
        return self.take(Step(do="rule", ruling="announce", body={"announce": "enchanted"}))

    def correct(self, **body):
        return self.take(Step(do="rule", ruling="correct", body=body))

    def resolve(self):
        return self.take(Step(do="resolve"))

    def sight(self, nick=None):
        seen = sight(GAME, self.rules, self.state, TEAMS, nick and self.state.seat_of(nick))
        moves = {by: {**move, "text": self.texts[by]} for by, move in seen.moves.items()}
        return replace(seen, moves=moves)

    def __getitem__(self, nick):
        return self.sight().players[nick]


def kinds(events):
    """The events' types. Each event must have its words in both languages."""
    assert all(FACE.tell(event, TEAMS, RU) != FACE.tell(event, TEAMS, EN) for event in events)
    return [event["type"] for event in events]
