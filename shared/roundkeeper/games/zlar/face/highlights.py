"""What mattered in a round or a penalty shot, as highlights for `words/commentary.toml`."""

from collections import defaultdict
from collections.abc import Iterator

from roundkeeper.games.face import Report
from roundkeeper.games.highlights import Fact, Highlight, names, of_players
from roundkeeper.games.protocol import TEAMS, Team, other
from roundkeeper.games.zlar.rules.state import BALLS
from roundkeeper.models import Json

LONG_SHOT, EASY_SHOT = 35, 80
"""Chances in per cent."""
Timed = tuple[Json, Highlight]
"""A highlight, with the event at whose place in the round it is told."""


def of_phase(report: Report) -> list[Highlight]:
    """A phase's highlights, in the order of play. An action that found nothing to act on is left out."""
    if not report.played:
        return []
    phase = _Phase(report)
    if report.interlude:
        return [*phase.penalty(), *phase.score()]
    if not report.round:
        return [*phase.line_up(), *phase.next_round()]
    timed = [*phase.shots(), *phase.possession(), *phase.mishaps(), *phase.chase()]
    play = [one for _, one in sorted(timed, key=lambda pair: report.events.index(pair[0]))]
    for back in phase.comebacks():
        # A return opens the commentary only if the player goes on to do something.
        if any(names(back) & names(one) for one in play):
            play.insert(0, back)
        elif not report.after.state["result"]:
            play.append(back)
    if report.after.state["result"]:
        return [*play, *phase.end()]
    quiet = [] if any(one.weight > 20 for one in play) else [Highlight("quiet", 21, {})]
    return [*quiet, *play, *phase.carriers(), *phase.score(), *phase.next_round()]


def _facts(event: Json, *fields: str) -> dict[str, Fact]:
    return {name: event[name] for name in fields}


class _Phase:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._teams = report.after.teams
        self._state = report.after.state

    def _all(self, kind: str, /, **wanted: object) -> list[Json]:
        events = (event for event in self._report.events if event["type"] == kind)
        return [event for event in events if all(event.get(name) == one for name, one in wanted.items())]

    def _before(self, event: Json, *kinds: str) -> list[Json]:
        """What happened earlier in the round to the same ball."""
        earlier = self._report.events[: self._report.events.index(event)]
        return [one for one in earlier if one["type"] in kinds and one["ball"] == event["ball"]]

    def _team(self, nick: str) -> Team:
        team: Team = self._report.after.players[nick]["team"]
        return team

    def _scored(self, event: Json) -> dict[str, Fact]:
        return {"points": event["points"], "team": self._teams[event["team"]], **event["score"]}

    def line_up(self) -> Iterator[Highlight]:
        yield Highlight("kick_off", 70, {"team": self._teams["a"], "rivals": self._teams["b"]})
        players = self._report.after.players
        seekers = [one for one in self._all("entered") if players[one["player"]]["role"] == "seeker"]
        if len(seekers) == 2 and self._report.after.rules.has_zlar:
            one, two = seekers
            facts = _facts(one, "player", "cell") | {"other": two["player"], "other_cell": two["cell"]}
            yield Highlight("seekers", 20, facts)
        if late := [one["player"] for one in self._all("entered", reserve=True)]:
            yield of_players("reserve_cell", 15, late)
        yield Highlight("rounds_ahead", 4, {"n": self._report.after.rules.rounds})

    def comebacks(self) -> Iterator[Highlight]:
        if entries := self._all("entered"):
            yield of_players("back", 19, [one["player"] for one in entries])

    def shots(self) -> Iterator[Timed]:
        for goal in self._all("goal"):
            yield goal, self._goal(goal)
        for save in self._all("save", success=True):
            facts = _facts(save, "player", "shooter", "ball")
            yield save, Highlight("save", 60, facts, self._team(save["player"]))
        misses = self._all("shot", success=False)
        if len(nicks := [one["player"] for one in misses]) > 1 and len(set(nicks)) > 1:
            yield misses[0], Highlight("misses", 47, {"players": list(dict.fromkeys(nicks)), "n": len(nicks)})
            return
        for miss in misses:
            is_easy, is_long = miss["chance"] >= EASY_SHOT, miss["chance"] <= LONG_SHOT
            kind, weight = ("easy_miss", 49) if is_easy else ("long_miss", 30) if is_long else ("miss", 38)
            yield miss, Highlight(kind, weight, _facts(miss, "player", "ball", "distance", "chance"))

    def _goal(self, goal: Json) -> Highlight:
        (shot,) = self._all("shot", tact=goal["tact"], player=goal["player"])
        facts = _facts(shot, "player", "ball", "tact", "distance", "chance") | self._scored(goal)
        weight = 76 + goal["points"] // 5
        if shot["chance"] <= LONG_SHOT:
            return Highlight("long_goal", weight + 8, facts, goal["team"])
        for save in self._all("save", tact=goal["tact"], shooter=goal["player"]):
            return Highlight("goal_past", weight + 2, facts | {"keeper": save["player"]}, goal["team"])
        return Highlight("goal", weight, facts, goal["team"])

    def possession(self) -> Iterator[Timed]:
        taken = self._all("ball_taken")
        for ball in BALLS:
            steals = self._all("ball_taken", how="steal", ball=ball)
            if len(steals) > 1:
                facts = _facts(steals[-1], "player", "ball") | {"n": len(steals)}
                yield steals[-1], Highlight("scramble", 52, facts)
            elif steals:
                (steal,) = self._all("steal", **_facts(steals[0], "tact", "player", "ball"))
                facts = _facts(steal, "player", "holder", "ball", "cell")
                yield steals[0], Highlight("steal", 45, facts, self._team(steal["player"]))
            elif failed := self._all("steal", ball=ball):
                thieves = [one["player"] for one in failed if one["holder"] == failed[0]["holder"]]
                facts = _facts(failed[0], "holder", "ball")
                yield failed[0], of_players("held", 28, list(dict.fromkeys(thieves)), None, **facts)
        pickups, received = [], []
        for event in taken:
            facts = _facts(event, "player", "ball")
            last = self._before(event, "passed", "ball_taken")[-1:]
            passed = last[0] if last and last[0]["type"] == "passed" else None
            received.append(passed)
            if passed and event["how"] == "interception":
                facts["passer"] = passed["player"]
                yield event, Highlight("interception", 48, facts, self._team(event["player"]))
            elif passed and event["how"] == "catch" and passed["player"] != event["player"]:
                yield event, Highlight("pass", 34, facts | {"passer": passed["player"]})
            elif event["how"] == "catch":
                pickups.append(event)
        yield from self._pickups(pickups)
        for event in self._all("passed"):
            if event not in received:
                yield event, Highlight("open_pass", 18, _facts(event, "player", "ball"))
        for event in {one["ball"]: one for one in self._all("catch", success=False)}.values():
            if event["ball"] != "zlar" and not self._all("ball_taken", ball=event["ball"]):
                yield event, Highlight("fumble", 22, _facts(event, "player", "ball"))

    def _pickups(self, pickups: list[Json]) -> Iterator[Timed]:
        """Highlights for balls that were picked up. Two in one tact share a sentence."""
        if len(pickups) == 2 and pickups[0]["tact"] == pickups[1]["tact"]:
            one, two = pickups
            facts = _facts(one, "player", "ball") | {"other": two["player"], "other_ball": two["ball"]}
            yield two, Highlight("pickups", 30, facts)
            return
        for event in pickups:
            cell = self._before(event, "catch")[-1]["cell"]
            yield event, Highlight("pickup", 24, _facts(event, "player", "ball", "tact") | {"cell": cell})

    def mishaps(self) -> Iterator[Timed]:
        crashes: dict[tuple[int, str, int], list[Json]] = defaultdict(list)
        for event in self._all("collision"):
            crashes[event["tact"], event["cell"], event["height"]].append(event)
        bumps: list[Timed] = []
        for (tact, cell, _), events in crashes.items():
            nicks = list(dict.fromkeys(nick for event in events for nick in event["players"]))
            fallen = [nick for nick in nicks if self._all("fall", tact=tact, player=nick, success=True)]
            facts: dict[str, Fact] = {"all": nicks, "cell": cell}
            teams = {self._team(nick) for nick in fallen}
            gains = other(teams.pop()) if len(teams) == 1 else None
            if len(fallen) == len(nicks):
                yield events[0], Highlight("all_fall", 57, facts, gains)
            elif fallen and len(nicks) == 2:
                pair = {"player": fallen[0], "other": nicks[nicks[0] in fallen], "cell": cell, "tact": tact}
                if (team := self._team(nicks[0])) == self._team(nicks[1]):
                    yield events[0], Highlight("own_fall", 51, pair | {"team": self._teams[team]})
                else:
                    yield events[0], Highlight("fall", 50, pair, gains)
            elif fallen:
                yield events[0], of_players("pile_up", 53, fallen, gains, **facts)
            else:
                bumps.append((events[0], Highlight("bump", 23, facts)))
        if len(bumps) == len(crashes):
            yield from bumps[:1]
        for event in self._all("ball_lost"):
            yield event, Highlight("ball_lost", 27, _facts(event, "player", "ball"))
        played = self._report.events
        for offence in self._all("offence"):
            facts, gains = _facts(offence, "player", "cell"), other(self._team(offence["player"]))
            if (fine := played[played.index(offence) + 1])["type"] == "fine":
                yield offence, Highlight("fine", 62, facts | self._scored(fine), gains)
            else:
                yield offence, Highlight("offence", 46, facts, gains)

    def chase(self) -> Iterator[Timed]:
        caught = self._all("zlar_caught")
        winners = [event["player"] for event in caught]
        tries = [one for one in self._all("catch", ball="zlar") if one["player"] not in winners]
        if tries:
            nicks = list(dict.fromkeys(one["player"] for one in tries))
            if any(one["success"] for one in tries):
                yield tries[-1], Highlight("zlar_lot", 70, {"player": nicks[0], "other": winners[0]})
            else:
                yield tries[0], of_players("zlar_missed", 61, nicks, cell=tries[0]["cell"])
        for event in caught:
            facts = _facts(event, "player", "tact") | self._scored(event)
            is_enough = self._state["result"] == event["team"]
            yield event, Highlight("zlar" if is_enough else "zlar_in_vain", 100, facts, event["team"])
        for event in [] if self._all("zlar_returned") else self._all("zlar_vanished"):
            yield event, Highlight("zlar_vanished", 17, _facts(event, "cell"))

    def carriers(self) -> Iterator[Highlight]:
        """A highlight on who has held a ball all round, or that nobody has one."""
        holders = {ball: (self._state[ball] or {}).get("holder") for ball in BALLS}
        kept = {
            ball: nick for ball, nick in holders.items() if nick and not self._all("ball_taken", ball=ball)
        }
        if len(kept) == 2:
            yield Highlight("carry_both", 8, {"player": kept["blur"], "other": kept["firt"]})
        elif kept:
            ((ball, nick),) = kept.items()
            yield Highlight("carry", 8, {"player": nick, "ball": ball, "cell": self._state[ball]["cell"]})
        elif not any(holders.values()):
            yield Highlight("loose", 6, {})

    def score(self) -> Iterator[Highlight]:
        start, now = self._report.before.state["score"], self._state["score"]
        team = TEAMS[now["b"] > now["a"]]
        gap, was = now[team] - now[other(team)], start[team] - start[other(team)]
        if not gap:
            kind, weight = ("level", 86) if was else ("still_level", 7) if now["a"] else ("goalless", 7)
            yield Highlight(kind, weight, dict(now))
            return
        if was <= 0:
            kind, weight = ("lead_changes", 90) if was else ("lead_taken" if start["a"] else "opened", 35)
        elif gap == was:
            kind, weight = "gap_holds", 7
        else:
            kind, weight = "gap_grows" if gap > was else "gap_shrinks", 25
        facts = {"team": self._teams[team], "rivals": self._teams[other(team)], "gap": gap}
        yield Highlight(kind, weight, facts | now)

    def next_round(self) -> Iterator[Highlight]:
        """What the next round opens with."""
        drops = {event["ball"]: event for event in self._all("dropped")}
        weight = 9 if self._report.round else 30
        if len(drops) == 2:
            cell, other_cell = drops["blur"]["cell"], drops["firt"]["cell"]
            kind = "drops_together" if cell == other_cell else "drops"
            yield Highlight(kind, weight, {"cell": cell, "other_cell": other_cell})
        for event in drops.values() if len(drops) == 1 else ():
            yield Highlight("drop", weight, _facts(event, "ball", "cell"))
        for event in self._all("zlar_appeared"):
            yield Highlight("zlar_appeared", 54, _facts(event, "cell"))
        for event in [] if self._all("zlar_vanished") else self._all("zlar_returned"):
            yield Highlight("zlar_returned", 26, _facts(event, "cell"))
        left = self._report.after.rules.rounds - self._report.round
        if self._all("extra_round"):
            yield Highlight("extra_round", 92, {})
        elif self._report.round:
            yield Highlight("last_round" if left == 1 else "rounds_left", 29 if left == 1 else 4, {"n": left})

    def end(self) -> Iterator[Highlight]:
        winner, score = self._state["result"], self._state["score"]
        start = self._report.before.state["score"]
        if winner == "draw":
            yield Highlight("draw", 99, dict(score))
        elif start[winner] <= start[other(winner)] and not self._all("zlar_caught"):
            yield Highlight(
                "snatched", 99, {"team": self._teams[winner], "rivals": self._teams[other(winner)]}
            )
        else:
            yield Highlight("victory", 99, {"team": self._teams[winner], **score})
        if self._report.after.rules.has_zlar and not self._all("zlar_caught"):
            yield Highlight("zlar_free", 8, {})
        yield Highlight("length", 5, {"n": self._report.round})
        yield Highlight("landing", 2, {})

    def penalty(self) -> Iterator[Highlight]:
        shooter, keeper = (event["player"] for event in self._all("penalty_aim"))
        pair: dict[str, Fact] = {"player": shooter, "keeper": keeper}
        if foul := self._report.before.extras.get("foul"):
            yield Highlight(
                "foul", 40, _facts(foul, "offender", "wronged") | {"team": self._teams[foul["team"]]}
            )
        yield Highlight("duel", 30, pair)
        if goals := self._all("goal"):
            yield Highlight("penalty_goal", 82, pair | self._scored(goals[0]), goals[0]["team"])
        elif self._all("save", success=True):
            yield Highlight("penalty_saved", 72, pair, self._team(keeper))
        else:
            yield Highlight("penalty_missed", 60, pair)
