"""What mattered in a round, as highlights for `words/commentary.toml`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from roundkeeper.games.face import Report
from roundkeeper.games.highlights import Fact, Highlight, names, of_players
from roundkeeper.games.protocol import TEAMS, Team, other
from roundkeeper.games.snowball.face import totals
from roundkeeper.models import Json

BIG_HIT = 4
CLOSE = 4
"""A lead of no more health than this is hardly one."""
FAR = 12
"""A lead of so much health stays a large one after a good round for the others."""
BRINK = 3
"""So little health that one throw is likely to take it. It is never over a third of the whole."""
_FALLEN = {
    "knockout": ["target"],
    "knockout_several": ["target"],
    "double_knockout": ["player", "other"],
    "hero_falls": ["player"],
}
"""For each kind that takes players out, the facts that name them."""


def of_round(report: Report) -> list[Highlight]:
    """What came before the deadline, then the exchange with its heaviest moment first, then the score."""
    round_ = _Round(report)
    found = [*round_.offences(), *round_.free_attacks()]
    if report.played:
        exchange = [*round_.heroes(), *round_.hits(), *round_.misses()]
        found += [*_in_order(exchange), *round_.absences()]
    ending = next((one for one in round_.all_events if one["type"] == "match_ended"), None)
    if ending and ending["at"] != "withdrawal":
        return [*found, *round_.end()]
    return [*found, *round_.position()] if report.played else found


def _in_order(exchange: list[Highlight]) -> list[Highlight]:
    """Heaviest first, but whatever else names a fallen player, such as a last throw, leads up to the fall."""
    left = sorted(exchange, key=lambda one: -one.weight)
    told: list[Highlight] = []

    def tell(one: Highlight) -> None:
        left.remove(one)
        fallen = {one.facts[role] for role in _FALLEN.get(one.kind, ())}
        while earlier := next((other for other in left if fallen & names(other)), None):
            tell(earlier)
        told.append(one)

    while left:
        tell(left[0])
    return told


class _Round:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._teams = report.after.teams
        self.all_events = [*report.earlier, *report.events]
        self._by_type: dict[str, list[Json]] = defaultdict(list)
        for event in report.events:
            self._by_type[event["type"]].append(event)
        self._landings = self._by_type["landing"]
        self._health = {event["player"]: event["hp"] for event in self._by_type["health"]}
        self._modifiers = {one["player"]: one["strength"]["modifiers"] for one in self._by_type["throw"]}

    def _team(self, nick: str) -> Team | None:
        """The player's team, or None for one who was replaced or renamed later in the round."""
        team: Team | None = self._report.after.players.get(nick, {}).get("team")
        return team

    def _sides(self, team: Team) -> dict[str, Fact]:
        return {"team": self._teams[team], "rivals": self._teams[other(team)]}

    def _nicks(self, kind: str) -> list[str]:
        return [event["player"] for event in self._by_type[kind]]

    def offences(self) -> Iterator[Highlight]:
        earlier = self._report.earlier
        for cause, right in pairwise(earlier):
            if right["type"] == "right_granted" and cause["type"] in ("swap", "long_post"):
                withdrawn = {"type": "right_withdrawn", "team": right["team"]}
                if withdrawn not in earlier:
                    facts = {"player": cause["player"], "team": self._teams[right["team"]]}
                    yield Highlight(cause["type"], 32, facts)

    def free_attacks(self) -> Iterator[Highlight]:
        earlier = self._report.earlier
        for event, sequel in zip(earlier, [*earlier[1:], {}], strict=False):
            if event["type"] == "free_attack":
                pair, team = {name: event[name] for name in ("player", "target")}, self._team(event["player"])
                if not event["damage"]:
                    yield Highlight("free_miss", 34, pair)
                elif sequel["hp"]:
                    yield Highlight("free_hit", 58, pair | {"damage": event["damage"]}, team)
                else:
                    yield Highlight("free_knockout", 92, pair, team)

    def heroes(self) -> Iterator[Highlight]:
        for event in self._by_type["hero"]:
            facts = {name: event[name] for name in ("player", "ally", "thrower")}
            if self._health.get(event["player"]) == 0:
                yield Highlight("hero_falls", 93, facts, self._team(event["thrower"]))
            elif event["damage"]:
                yield Highlight("hero", 60, facts | {"damage": event["damage"]}, self._team(event["player"]))
            else:
                yield Highlight("hero_unhurt", 25, facts)

    def hits(self) -> Iterator[Highlight]:
        """A highlight for each target hit. A pair who hit each other share one, as do a team's light hits."""
        by_target: dict[str, list[Json]] = defaultdict(list)
        for landing in self._landings:
            if landing["damage"]:
                by_target[landing["target"]].append(landing)
        found = {target: self._hit(target, landings) for target, landings in by_target.items()}
        for one, hit in list(found.items()):
            two = str(hit.facts.get("player"))
            if one in found and two in found and (duel := _duel(hit, found[two])):
                found[one] = duel
                del found[two]
        for team in TEAMS:
            light = [one for one, hit in found.items() if hit.kind in ("hit", "graze") and hit.team == team]
            if len(light) > 1:
                landings = [by_target[target][0] for target in light]
                damage, nicks = sum(one["damage"] for one in landings), [one["player"] for one in landings]
                facts = self._sides(team) | {"players": nicks, "n": len(nicks), "damage": damage}
                yield Highlight("light_hits", min(49, 22 + 2 * damage), facts, team)
                found = {target: hit for target, hit in found.items() if target not in light}
        yield from found.values()

    def _hit(self, target: str, landings: list[Json]) -> Highlight:
        throwers, damage = [one["player"] for one in landings], sum(one["damage"] for one in landings)
        hp, goes_on = self._health[target], not self._report.after.state["result"]
        brink = min(BRINK, self._report.after.rules.hp // 3)
        if hp == 0:
            kind, weight = "knockout", 90
        elif goes_on and target in self._nicks("wounded"):
            kind, weight = "wound", 52 + damage
        elif goes_on and hp + damage <= brink and len(throwers) == 1:
            kind, weight = "clings", 33
        elif goes_on and hp <= brink < hp + damage:
            kind, weight = "brink", 50
        elif len(throwers) > 1:
            kind, weight = "hit", 32 + 2 * damage
        elif "enchanted" in self._modifiers[throwers[0]]:
            kind, weight = "enchanted_hit", 40 + damage
        elif target in self._nicks("no_dodge"):
            kind, weight = "open_hit", 24 + 2 * damage
        elif damage >= BIG_HIT:
            kind, weight = "big_hit", 30 + 2 * damage
        else:
            kind, weight = "hit" if damage > 1 else "graze", 20 + 2 * damage
        team = self._team(throwers[0])
        return of_players(kind, weight, throwers, team, target=target, damage=damage, hp=hp)

    def misses(self) -> Iterator[Highlight]:
        """The snowballs that did no harm. Each is told once, by the first kind that fits it."""
        missed = [landing for landing in self._landings if not landing["damage"]]
        thrown = self._nicks("throw")
        if not thrown and not any(event["type"] == "free_attack" for event in self._report.earlier):
            yield Highlight("lull", 30, {})
        if len(missed) == len(thrown) > 1:
            yield Highlight("all_miss", 45, {"n": len(thrown)})
            thrown = []
        for event in {one["target"]: one for one in self._by_type["hindrance"]}.values():
            if spoilt := next((one for one in missed if self._is_spoilt(one, event["target"])), None):
                missed.remove(spoilt)
                pair = {"player": event["player"], "thrower": event["target"]}
                yield Highlight("hindrance", 40, pair, self._team(event["player"]))
        for nick in self._nicks("dodge"):
            incoming = [one for one in self._landings if one["target"] == nick]
            if len(incoming) > 1 and all(not one["damage"] and one["strength"] for one in incoming):
                missed = [one for one in missed if one not in incoming]
                yield Highlight("escape", 38, {"player": nick, "n": len(incoming)}, self._team(nick))
        is_counted = False
        for team in TEAMS if thrown else ():
            own = [one for one in missed if self._team(one["player"]) == team]
            if len(own) == sum(self._team(nick) == team for nick in thrown) > 1:
                missed = [one for one in missed if one not in own]
                yield Highlight("team_miss", 36, {"team": self._teams[team], "n": len(own)})
                is_counted = True
        wasted = sum(not landing["damage"] for landing in self._landings)
        if len(missed) > 2 and 2 * wasted > len(thrown) > 0 and not is_counted:
            yield Highlight("many_misses", 18, {"n": wasted, "thrown": len(thrown)})
        elif thrown and len(missed) > 1:
            yield Highlight("misses", 9, {"players": [one["player"] for one in missed]})
        elif missed and (thrown or len(missed) == 2):
            pair = {"player": missed[0]["player"], "target": missed[0]["target"]}
            yield Highlight("dodged" if missed[0]["strength"] else "short", 9, pair)

    def _is_spoilt(self, landing: Json, thrower: str) -> bool:
        """Whether this miss is the thrower's, and would have been a hit with no hindrance."""
        if landing["player"] != thrower:
            return False
        roll = next(one["strength"] for one in self._by_type["throw"] if one["player"] == thrower)
        unhindered = roll["face"] + sum(n for why, n in roll["modifiers"].items() if why != "hindered")
        return bool(unhindered > landing["dodge"])

    def absences(self) -> Iterator[Highlight]:
        if frozen := self._nicks("frozen"):
            teams = {self._team(nick) for nick in frozen}
            gains = next((other(team) for team in TEAMS if teams == {team}), None)
            yield of_players("frozen", 80, frozen, gains)
        missed = self._by_type["missed"]
        if freezing := [one["player"] for one in missed if one["missed"] == one["limit"] - 1]:
            yield of_players("freezing", 33, freezing)
        if absent := [one["player"] for one in missed if one["missed"] < one["limit"] - 1]:
            yield of_players("absent", 14, absent)

    def _still_in(self, team: str) -> list[str]:
        players = self._report.after.players
        return [nick for nick, one in players.items() if one["team"] == team and one["status"] == "active"]

    def position(self) -> Iterator[Highlight]:
        """Who leads in health, against the start of the round, and how many are left."""
        report = self._report
        start, now = list(totals.health(report.before.state)), totals.health(report.after.state)
        for event in report.earlier:
            if event["type"] == "health" and (hurt := self._team(event["player"])):
                start[TEAMS.index(hurt)] += event["before"] - event["hp"]
        team = TEAMS[now[1] > now[0]]
        gap, was = abs(now[0] - now[1]), (start[0] - start[1]) * (1 if team == "a" else -1)
        sides = self._sides(team)
        left = {side: self._still_in(side) for side in TEAMS}
        gone = {self._team(e["player"]) for e in self.all_events if e["type"] in ("knocked_out", "frozen")}
        for side in TEAMS:
            if side in gone and len(left[side]) == 1 and (n := len(left[other(side)])) > 1:
                yield Highlight("alone", 62, {"player": left[side][0], "team": self._teams[side], "n": n})
        if gone and len(left["a"]) == len(left["b"]) == 1:
            yield Highlight("one_on_one", 62, {"player": left["a"][0], "other": left["b"][0]})
        else:
            counts = {"ours": len(left[team]), "theirs": len(left[other(team)])}
            even = counts["ours"] == counts["theirs"]
            yield Highlight("numbers_even" if even else "numbers", 3, sides | counts)
        if not gap:
            yield Highlight("level" if was else "still_level", 44 if was else 21, {"ours": now[0]})
            return
        if was <= 0:
            kind, weight = (
                ("lead_changes", 45 + min(20, 3 * gap)) if was else ("lead_taken", 25 + min(20, gap))
            )
        elif gap <= CLOSE < max(now) and 2 * gap <= min(now):
            kind, weight = "close", 21
        elif was > gap >= min(FAR, min(now)):
            kind, weight = "gap_dented", 21
        else:
            kind, weight = "gap_grows" if gap > was else "gap_shrinks" if gap < was else "gap_holds", 21
        yield Highlight(kind, weight, sides | {"ours": max(now), "theirs": min(now), "gap": gap})

    def end(self) -> Iterator[Highlight]:
        winner = self._report.after.state["result"]
        if winner == "draw":
            yield Highlight("draw", 100, {})
        else:
            yield of_players("victory", 100, self._still_in(winner), team_name=self._teams[winner])
        yield Highlight("length", 5, {"n": self._report.round})


def _duel(one: Highlight, two: Highlight) -> Highlight | None:
    """Two hits as one highlight, if each player hit the other and both came out of it alike."""
    if two.facts.get("player") != one.facts["target"]:
        return None
    pair = {"player": one.facts["player"], "other": one.facts["target"]}
    if one.kind == two.kind == "knockout":
        return Highlight("double_knockout", 95, pair)
    if {one.kind, two.kind} <= {"hit", "graze", "big_hit"}:
        harm = {"dealt": one.facts["damage"], "taken": two.facts["damage"]}
        kind = "even_exchange" if harm["dealt"] == harm["taken"] else "exchange"
        return Highlight(kind, max(one.weight, two.weight) + 4, pair | harm)
    return None
