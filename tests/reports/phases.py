"""Reports of bots' matches, played by the game's steps alone, with absences, offences and penalties."""

from contextlib import suppress
from random import Random

from roundkeeper.games import registry
from roundkeeper.games.dice import Dice, seeded
from roundkeeper.games.face import Report
from roundkeeper.games.protocol import Entrant, Play
from roundkeeper.games.steps import Step, read_post, take
from roundkeeper.matches.sight import sight
from roundkeeper.refusal import Refused

TEAMS = {"a": "Змеи", "b": "Совы"}
NICKS = {
    "a": ["Аня", "Глеб", "Snow_Queen", "Лев", "ТеоМар"],
    "b": ["Владимир", "Лиса", "neo", "Ким", "Белая Ворона"],
}
RULES = {
    "snowball": [{}, {"hp": 4, "wounded_at": 1}, {"hp": 9, "wounded_at": 5}, {"hp": 2, "wounded_at": 0}],
    "zlar": [
        {"rounds": 8, "zlar_from": 5, "zlar_points": 10},
        {"rounds": 3, "extra_rounds": 2, "zlar_from": 30},
        {"rounds": 12, "zlar_from": 30, "goal_chance": [30], "rounds_out": 0},
        {"rounds": 6},
    ],
}


def reports(name, seed):
    """Each phase of one match. The seed also chooses its rules, its size and how carelessly it is played."""
    game, bot, random = registry.game(name), registry.bot(name), Random(seed)
    rules = game.house_rules.model_validate(random.choice(RULES[name]))
    roles = game.roles or [None] * random.randint(1, 5)
    roster = [
        Entrant(nick=nick, team=team, role=role, captain=game.has_captains and nick == nicks[0])
        for team, nicks in NICKS.items()
        for nick, role in zip(nicks, roles, strict=False)
    ]
    state, careless, absent = (
        game.start(rules, roster),
        random.choice((0, 0.2, 1)),
        random.choice((0, 0, 0.5)),
    )
    while not state.result:
        play = Play(rules, state, Dice(seeded(random.randbytes(32).hex(), "", "")), game.version)
        _rule(game, play, random)
        seats = [seat for seat in game.expected(state) if random.random() >= absent]
        for seat in random.sample(seats, len(seats)) + random.sample(seats, min(2, len(seats))):
            if not state.result and seat in game.expected(state):
                choose = bot.play_at_random if random.random() < careless else bot.play
                body = choose(sight(game, rules, state, TEAMS, seat), random)
                if name == "snowball" and not body and random.random() < 0.2:
                    body = {"attack": random.choice(roster).nick}
                with suppress(Refused):
                    words = {"text": "снег ❄️" * (400 if random.random() < 0.03 else 1)}
                    body is None or take(game, play, read_post(game, rules, state, seat, body | words)[0])
        before, earlier = sight(game, rules, state, TEAMS, resolved=True), play.events
        number, interlude, played, play.events = state.round, game.interlude(state), not state.result, []
        if played:
            take(game, play, Step(do="resolve"))
        yield Report(
            number, interlude, before, sight(game, rules, state, TEAMS), play.events, earlier, played
        )


def _rule(game, play, random):
    """Now and then, enchanted snowballs, or a penalty shot for the last round's first collision."""
    if "announce" in game.rulings:
        step = Step(do="rule", ruling="announce", body={"announce": "enchanted"})
    else:
        step = Step(do="rule", ruling="penalty", body={"collision": 1, "team": random.choice("ab")})
    if random.random() < 0.3:
        with suppress(Refused):
            take(game, play, step)
