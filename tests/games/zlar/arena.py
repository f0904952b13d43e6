"""A match of zlar without the referee around it."""

from random import Random

from roundkeeper.games import registry
from roundkeeper.games.dice import Dice, seeded
from roundkeeper.games.face import Report
from roundkeeper.games.protocol import Entrant, Play
from roundkeeper.games.steps import Step, read_post, take
from roundkeeper.games.zlar.bot import bot
from roundkeeper.games.zlar.rules import game
from roundkeeper.matches.sight import sight
from roundkeeper.words import Words

NICKS = {"a": ["Лиса", "Барс", "Рысь", "Ёж", "Бобр"], "b": ["Сова", "Гриф", "Орёл", "Дрозд", "Грач"]}
TEAMS = {"a": "Лес", "b": "Небо"}
RU, EN = (Words(language, registry.folder("zlar")) for language in ("ru", "en"))


def player(nick, cell=None, height=None, **more):
    team = "a" if nick in NICKS["a"] else "b"
    role = game.roles[NICKS[team].index(nick)]
    return {"nick": nick, "team": team, "role": role, "cell": cell, "height": height, **more}


class Arena:
    """From the start, or from a case's `state`. Dice that `faces` does not list are rolled from `seed`."""

    def __init__(self, state=None, *, seed=0, faces=None, **rules):
        self.rules = game.house_rules(**rules)
        roster = [
            Entrant(nick=nick, team=team, role=role)
            for team, nicks in NICKS.items()
            for nick, role in zip(nicks, game.roles, strict=True)
        ]
        self.state = game.load_case(self.rules, state) if state else game.start(self.rules, roster)
        self.seed, self.faces, self.random = seed, faces or {}, Random(seed)

    def dice(self):
        rolled = seeded("00" * 32, str(self.seed), str(self.state.round))
        return Dice(lambda key, sides: self.faces.get(key) or rolled(key, sides))

    def take(self, step):
        play = Play(self.rules, self.state, self.dice(), game.version)
        take(game, play, step)
        return play

    def post(self, nick, **body):
        return self.take(read_post(game, self.rules, self.state, self.state.seat_of(nick), body)[0])

    def rule(self, ruling, **body):
        return self.take(Step(do="rule", ruling=ruling, body=body))

    def resolve(self):
        return self.take(Step(do="resolve"))

    def sight(self, nick=None, **more):
        return sight(game, self.rules, self.state, TEAMS, nick and self.state.seat_of(nick), **more)

    def report(self):
        """Resolve the open phase."""
        before, interlude = self.sight(resolved=True), game.interlude(self.state)
        events = self.resolve().events
        return Report(before.state["round"], interlude, before, self.sight(), events)

    def bots_post(self, at_random=""):
        """For everyone who has not moved; the teams in `at_random` play without a purpose."""
        for seat in game.expected(self.state):
            me = self.state.players[seat]
            play = bot.play_at_random if me.team in at_random else bot.play
            if (body := play(self.sight(me.nick), self.random)) is not None:
                self.post(me.nick, **body)

    def play_out(self, at_random=""):
        events = []
        while not self.state.result:
            self.bots_post(at_random)
            events += self.resolve().events
        return events


def after_a_foul():
    """Round 6, after Гриф hit the seeker in the zlar's cell and Барс met Дрозд."""
    players = [player("Лиса", "Е1"), player("Барс", "Д4"), player("Рысь", "В7"), player("Гриф", "Е1")]
    state = {
        "round": 5,
        "players": [*players, player("Дрозд", "Д4"), player("Грач", "М4")],
        "zlar": {"cell": "Д1", "height": 1, "heading": "E"},
        "firt": {"holder": "Рысь"},
    }
    falls = [f"fall:1:{nick}" for nick in ("Лиса", "Барс", "Гриф", "Дрозд")]
    misses = dict.fromkeys(["zlar:vanish", "catch:1:zlar:Лиса", *falls], 100)
    arena = Arena(state, faces={"zlar:turn": 4} | misses)
    arena.post("Гриф", tacts=[{}, {"height": 3}])
    arena.post("Барс", tacts=[{}, {"height": 3}])
    arena.resolve()
    return arena
