"""A seeded run of a cup and a league, whose director also awards, replays and replaces links."""

from collections import Counter
from contextlib import contextmanager
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from roundkeeper.links import season_folder, season_of
from roundkeeper.matches import tokens
from roundkeeper.seasons import standings
from roundkeeper.store.ports import Hint
from roundkeeper.usecases import seasons
from tests.aws.queues import Message
from tests.promises.simulation import checks
from tests.promises.simulation.world import World, parts_of_a_run
from tests.support.seasons import Run

STEPS = 1500


@contextmanager
def season_world(seed, store="dynamodb", formats=("cup", "league")):
    random = Random(seed)
    # A season's id follows from its request, which holds the receiver's port.
    ids = SimpleNamespace(derive=lambda *_, length: random.randbytes(length // 2).hex(), digest=tokens.digest)
    with parts_of_a_run(random, store) as parts, patch("roundkeeper.usecases.seasons.tokens", ids):
        yield SeasonWorld(*parts, random, formats)


class SeasonWorld(World):
    """`healthy` holds its seasons."""

    rate = 0.1
    """A visit to a season makes some thirty calls, and at the usual rate none would get to its end."""

    def _start_matches(self, formats):
        shared = {
            "webhooks": [{"url": f"{self.receiver.url}/live", "all_events": True}],
            "rules": {"hp": 2, "wounded_at": 0},
        }
        self.healthy = [Run(self.stack, 3, size=1, format=one, rest_days=0, match=shared) for one in formats]
        self._focus, self.dead_links, self.rulings = self.healthy[0], [], Counter()
        for run in self.healthy:
            self.witness.lasting_secrets += [run.director, *run.tokens.values(), self.stored(run).salt]

    def stored(self, run):
        return seasons.load(self.stack.operator, run.id)

    def play(self, steps=STEPS):
        actions = {self._post: 4, self._end: 3, self._direct: 1, self._reissue: 0.5}
        actions |= {self._deliver: 16, self._sweep: 2, self._later: 1.5, self._outage: 0.1, self.lull: 0.5}
        for _ in range(steps):
            running = [one for one in self.healthy if self.stored(one).champion is None]
            if not running:
                break
            self._storm(True)
            self._focus = self.random.choice(running)
            self.random.choices([*actions], [*actions.values()])[0](self._focus)
        self._catch_up()

    def _open_match(self, run):
        matches = (one for one in self.witness.latest.values() if season_of(one.id) == run.id)
        return self.random.choice([one for one in matches if one.status == "open"] or [None])

    def _post(self, run):
        if match := self._open_match(run):
            own = {
                one.nick: run.tokens[one.nick]
                for one in match.seats
                if tokens.digest(run.tokens[one.nick]) in one.tokens
            }
            self.people.post(
                SimpleNamespace(id=match.id, api=f"/api/matches/{match.id}", game="snowball", tokens=own)
            )

    def _end(self, run):
        if match := self._open_match(run):
            route, body = self.random.choice(
                [("end-round", {}), ("forfeit", {"team": self.random.choice("ab")})]
            )
            self.people.ask("POST", f"/api/matches/{match.id}/{route}", run.director, body)

    def _direct(self, run):
        season = self.stored(run)
        fixture = next((one for one in season.fixtures if one.waits), self.random.choice(season.fixtures))
        team = season.name(self.random.choice(season.contenders or fixture.known_teams or [0]))
        asked = {"replay": {"fixture": fixture.number}, "move": {"fixture": fixture.number}}
        asked["award"] = {"fixture": fixture.number, "team": team}
        route, body = ("crown", {"team": team}) if season.contenders else self.random.choice([*asked.items()])
        self.rulings[reason := f"ruling {len(self.rulings)}"] = 0
        answer, _ = self.people.ask("POST", f"{run.api}/{route}", run.director, body | {"reason": reason})
        self.rulings[reason] = bool(answer and answer.status < 300)

    def _reissue(self, run):
        nick = self.random.choice([*run.tokens])
        answer, _ = self.people.ask("POST", f"{run.api}/reissue", run.director, {"player": nick})
        if issued := answer and answer.status < 300 and answer.json()["players"].get(nick):
            self.dead_links.append(run.tokens[nick])
            run.tokens[nick] = issued["token"]

    def _later(self, _):
        self.wire.land_late_writes()
        self.clock.sleep(self.random.uniform(60, 8 * 3600))

    def _overtake(self):
        self._overtaking, run = True, self._focus
        if self.random.random() < 0.5:
            self._run("referee", [Message(Hint(season_folder(run.id), "season").body)])
        else:
            self.random.choice([self._end, self._end, self._direct, self._reissue])(run)
        self._overtaking = False

    def _is_hopeless(self, hint):
        return False

    def waiting(self, until):
        return list(self.stack.operator.table.due(until))


def fixtures_make_one_match_and_results_count_once(world, run, hold):
    season = world.stored(run)
    hold(season.champion is not None, "the season has no champion")
    made = {match.id: match for match in world.witness.latest.values() if season_of(match.id) == run.id}
    announced = [event.facts["match"] for event in season.events if event.kind == "fixture"]
    known = [played.id for played in season.matches()]
    hold(sorted(announced) == sorted(known) and made.keys() <= set(known), f"{[*made]} were made for {known}")
    results = Counter(event.facts["match"] for event in season.events if event.kind == "result")
    hold(max(results.values(), default=1) == 1, f"a result was counted twice: {results}")
    for fixture in season.fixtures:
        if fixture.outcome and fixture.outcome.score:
            hold(
                fixture.outcome.winner == fixture.team_on(made[fixture.match.id].result),
                f"{fixture} has another winner",
            )
    counted = sum(not one.is_play_off for one in season.fixtures)
    hold(sum(line.played for line in standings.table(season)) == 2 * counted, "the table has other matches")
    for played in season.matches():
        stored = world.stack.operator.matches.load(played.id)
        hold(stored.match is None or stored.match.over, f"{played.id} goes on after its season")


def rulings_count_once(world, _, hold):
    recorded = Counter(event.reason for run in world.healthy for event in world.stored(run).events)
    for reason, is_acknowledged in world.rulings.items():
        hold(is_acknowledged <= recorded[reason] <= 1, f"{reason} is in the record {recorded[reason]} times")


def all_is_told(world, run, hold):
    season = world.stored(run)
    hold(f"Чемпион: {season.name(season.champion)}" in run.published("index.html"), "the page is out of date")
    heard = {
        call.id: call.json for call in world.receiver.accepted if call.json["data"].get("season") == run.id
    }
    times = [event["timestamp"] for event in heard.values()]
    hold(
        len(heard) == len(season.events) and times == sorted(times),
        f"{len(heard)} of {len(season.events)} events came",
    )


def replaced_links_open_nothing(world, run, hold):
    for played in world.stored(run).matches():
        match = world.stack.operator.matches.load(played.id).match
        hold(
            not (match and any(tokens.identify(match, link) for link in world.dead_links)),
            f"an old link opens {played.id}",
        )
    logs = "\n".join(world.logs.lines)
    hold(not [secret for secret in world.witness.lasting_secrets if secret in logs], "the logs hold a secret")


PROMISES = {
    1: rulings_count_once,
    2: fixtures_make_one_match_and_results_count_once,
    3: all_is_told,
    4: checks.nothing_is_left_or_crashed,
    5: replaced_links_open_nothing,
}
