"""What each kind of highlight claims, checked against a phase's events with no code of the faces."""

from types import SimpleNamespace


def holds(game, highlight, report):
    facts = SimpleNamespace(**highlight.facts)
    if "player" in highlight.facts and "players" not in highlight.facts:
        facts.players = [facts.player]
    claims = {"snowball": _snowball, "zlar": _zlar}[game](facts, report)
    return claims[highlight.kind.removesuffix("_several")]()


def _finder(events):
    def found(kind, **wanted):
        return [one for one in events if one["type"] == kind and wanted.items() <= one.items()]

    return found


def _side(report, name):
    return next(team for team, own in report.after.teams.items() if own == name)


def _snowball(f, report):
    events, earlier = _finder(report.events), _finder(report.earlier)
    before, after = report.before.players, report.after.players

    def harm(thrower, target=None):
        aim = {"target": target} if target else {}
        return sum(one["damage"] for one in events("landing", player=thrower, **aim))

    def hit():
        taken = before[f.target]["hp"] - after[f.target]["hp"]
        return (
            set(f.players) == {one["player"] for one in events("landing", target=f.target) if one["damage"]}
            and f.damage == sum(harm(nick, f.target) for nick in f.players)
            and (f.hp, min(f.damage, before[f.target]["hp"])) == (after[f.target]["hp"], taken)
        )

    def exchange():
        return (f.dealt, f.taken) == (harm(f.player, f.other), harm(f.other, f.player)) and f.dealt * f.taken

    def standing(team, players=after):
        return [nick for nick, one in players.items() if (one["team"], one["status"]) == (team, "active")]

    def health(team):
        return sum(after[nick]["hp"] for nick in standing(team))

    def opening_gap(team):
        """Of the team over the other, before the round's free attacks."""
        start = {nick: before[nick]["hp"] for side in "ab" for nick in standing(side, before)}
        start |= {one["player"]: one["before"] for one in reversed(earlier("health"))}
        return sum(hp if before[nick]["team"] == team else -hp for nick, hp in start.items())

    def leads(was):
        team, rivals = _side(report, f.team), _side(report, f.rivals)
        now = health(team), health(rivals), health(team) - health(rivals)
        return (f.ours, f.theirs, f.gap) == now and f.gap > 0 and was(opening_gap(team))

    def thrown_by(team):
        return [one["player"] for one in events("throw") if after[one["player"]]["team"] == team]

    def hero():
        return events("hero", player=f.player, ally=f.ally, thrower=f.thrower)[0]["damage"]

    def free(**more):
        return earlier("free_attack", player=f.player, target=f.target, **more)

    def wasted():
        return [one for one in events("landing") if not one["damage"]]

    def offence(kind):
        return earlier(kind, player=f.player) and after[f.player]["team"] != _side(report, f.team)

    def numbers():
        return (f.ours, f.theirs) == tuple(len(standing(_side(report, one))) for one in (f.team, f.rivals))

    return {
        "knockout": lambda: hit() and events("knocked_out", player=f.target),
        "double_knockout": lambda: all(
            harm(one, two) and events("knocked_out", player=two)
            for one, two in ((f.player, f.other), (f.other, f.player))
        ),
        "wound": lambda: hit() and events("wounded", player=f.target),
        "brink": lambda: hit() and 0 < f.hp <= min(3, report.after.rules.hp // 3) < before[f.target]["hp"],
        "clings": lambda: hit() and 0 < f.hp < before[f.target]["hp"] <= min(3, report.after.rules.hp // 3),
        "hit": hit,
        "big_hit": lambda: hit() and f.damage >= 4 and events("dodge", player=f.target),
        "graze": lambda: hit() and f.damage == 1 and events("dodge", player=f.target),
        "open_hit": lambda: hit() and events("no_dodge", player=f.target),
        "enchanted_hit": lambda: hit() and earlier("enchanted_taken", player=f.player),
        "light_hits": lambda: (
            all(harm(nick) and nick in thrown_by(_side(report, f.team)) for nick in f.players)
            and (f.damage, f.n) == (sum(map(harm, f.players)), len(f.players))
        ),
        "exchange": lambda: exchange() and f.dealt != f.taken,
        "even_exchange": lambda: exchange() and f.dealt == f.taken,
        "hero": lambda: hero() == f.damage and after[f.player]["hp"],
        "hero_unhurt": lambda: hero() == 0,
        "hero_falls": lambda: hero() and events("knocked_out", player=f.player),
        "hindrance": lambda: (
            events("hindrance", player=f.player, target=f.thrower)
            and any(one["strength"] == one["dodge"] for one in events("landing", player=f.thrower))
        ),
        "all_miss": lambda: f.n == len(events("throw")) == len(wasted()),
        "team_miss": lambda: (
            f.n == len(own := thrown_by(_side(report, f.team)))
            and all(events("landing", player=nick, damage=0) for nick in own)
        ),
        "escape": lambda: (
            f.n == len(events("landing", target=f.player)) and not events("health", player=f.player)
        ),
        "misses": lambda: all(events("landing", player=nick, damage=0) for nick in f.players),
        "many_misses": lambda: (
            (f.n, f.thrown) == (len(wasted()), len(events("throw"))) and 2 * f.n > f.thrown
        ),
        "dodged": lambda: events("landing", player=f.player, target=f.target, damage=0)[0]["dodge"],
        "short": lambda: events("landing", player=f.player, target=f.target, strength=0),
        "lull": lambda: not events("throw") and not earlier("free_attack"),
        "swap": lambda: offence("swap"),
        "long_post": lambda: offence("long_post"),
        "free_hit": lambda: free(damage=f.damage),
        "free_miss": lambda: free(damage=0),
        "free_knockout": lambda: free() and earlier("knocked_out", player=f.target),
        "absent": lambda: all(events("missed", player=nick, missed=1) for nick in f.players),
        "freezing": lambda: all(events("missed", player=nick, missed=2) for nick in f.players),
        "frozen": lambda: all(events("frozen", player=nick) for nick in f.players),
        "alone": lambda: (
            standing(_side(report, f.team)) == [f.player] and f.n == len(standing("a") + standing("b")) - 1
        ),
        "one_on_one": lambda: standing("a") + standing("b") == [f.player, f.other],
        "lead_changes": lambda: leads(lambda was: was < 0),
        "lead_taken": lambda: leads(lambda was: was == 0),
        "gap_grows": lambda: leads(lambda was: 0 < was < f.gap),
        "gap_shrinks": lambda: leads(lambda was: was > f.gap) and f.gap < 12,
        "gap_dented": lambda: leads(lambda was: was > f.gap) and (f.gap >= 12 or f.ours >= 2 * f.theirs),
        "gap_holds": lambda: leads(lambda was: was == f.gap),
        "close": lambda: leads(lambda was: was > 0) and f.gap <= 4 and 2 * f.gap <= f.theirs,
        "level": lambda: f.ours == health("a") == health("b") and opening_gap("a"),
        "still_level": lambda: f.ours == health("a") == health("b") and not opening_gap("a"),
        "numbers": lambda: numbers() and f.ours != f.theirs,
        "numbers_even": lambda: numbers() and f.ours == f.theirs,
        "victory": lambda: (
            report.after.state["result"] == _side(report, f.team_name)
            and f.players == standing(_side(report, f.team_name))
        ),
        "draw": lambda: report.after.state["result"] == "draw",
        "length": lambda: f.n == report.round,
    }


def _zlar(f, report):
    events, state, rules = _finder(report.events), report.after.state, report.after.rules
    start, score = report.before.state["score"], state["score"]

    def scored(kind, **more):
        return events(kind, team=_side(report, f.team), points=f.points, score={"a": f.a, "b": f.b}, **more)

    def shot(**more):
        return events("shot", player=f.player, ball=f.ball, distance=f.distance, chance=f.chance, **more)

    def goal():
        return shot(success=True, tact=f.tact) and scored("goal", player=f.player, ball=f.ball, tact=f.tact)

    def taken(how, player=None, ball=None):
        return events("ball_taken", how=how, player=player or f.player, ball=ball or f.ball)

    def crash(fallen):
        pairs = [one for one in events("collision", cell=f.cell) if set(one["players"]) <= set(f.all)]
        fell = {
            nick
            for one in pairs
            for nick in f.all
            if events("fall", tact=one["tact"], player=nick, success=True)
        }
        return {nick for one in pairs for nick in one["players"]} == set(f.all) and set(fallen) <= fell

    def fall():
        """The teams of the two, of whom only the first fell."""
        at = {"cell": f.cell, "tact": f.tact}
        assert events("fall", player=f.player, success=True, **at)
        assert events("fall", player=f.other, success=False, **at)
        return {report.after.players[nick]["team"] for nick in (f.player, f.other)}

    def is_final(result):
        return (state["result"], score) == (result, {"a": f.a, "b": f.b})

    def leads(was):
        team, rivals = _side(report, f.team), _side(report, f.rivals)
        return (
            is_final(None) and f.gap == score[team] - score[rivals] > 0 and was(start[team] - start[rivals])
        )

    def kept(nick, ball):
        return state[ball]["holder"] == nick == report.before.state[ball]["holder"]

    def duel():
        return [one["player"] for one in events("penalty_aim")] == [f.player, f.keeper]

    def drops():
        return events("dropped", ball="blur", cell=f.cell) and events(
            "dropped", ball="firt", cell=f.other_cell
        )

    return {
        "goal": lambda: goal() and not events("save", shooter=f.player, tact=f.tact),
        "goal_past": lambda: goal() and events("save", player=f.keeper, shooter=f.player, success=False),
        "long_goal": lambda: goal() and f.chance <= 35,
        "save": lambda: events("save", player=f.player, shooter=f.shooter, ball=f.ball, success=True),
        "miss": lambda: shot(success=False),
        "easy_miss": lambda: shot(success=False) and f.chance >= 80,
        "long_miss": lambda: shot(success=False) and f.chance <= 35,
        "misses": lambda: (
            f.n == len(missed := events("shot", success=False))
            and set(f.players) == {one["player"] for one in missed}
        ),
        "steal": lambda: taken("steal") and events("steal", player=f.player, holder=f.holder, cell=f.cell),
        "scramble": lambda: (
            f.n == len(steals := events("ball_taken", how="steal", ball=f.ball))
            and steals[-1]["player"] == f.player
        ),
        "held": lambda: all(
            events("steal", player=nick, holder=f.holder, ball=f.ball, success=False) for nick in f.players
        ),
        "interception": lambda: taken("interception") and events("passed", player=f.passer, ball=f.ball),
        "pass": lambda: (
            taken("catch")
            and events("passed", player=f.passer, ball=f.ball)
            and report.after.players[f.player]["team"] == report.after.players[f.passer]["team"]
        ),
        "open_pass": lambda: events("passed", player=f.player, ball=f.ball),
        "pickup": lambda: taken("catch") and events("catch", player=f.player, cell=f.cell, tact=f.tact),
        "pickups": lambda: (
            taken("catch") and taken("catch", f.other, f.other_ball) and f.ball != f.other_ball
        ),
        "fumble": lambda: events("catch", player=f.player, ball=f.ball, success=False),
        "ball_lost": lambda: events("ball_lost", player=f.player, ball=f.ball),
        "carry": lambda: kept(f.player, f.ball) and report.after.players[f.player]["cell"] == f.cell,
        "carry_both": lambda: kept(f.player, "blur") and kept(f.other, "firt"),
        "loose": lambda: not state["blur"]["holder"] and not state["firt"]["holder"],
        "drop": lambda: events("dropped", ball=f.ball, cell=f.cell),
        "drops": lambda: drops() and f.cell != f.other_cell,
        "drops_together": lambda: drops() and f.cell == f.other_cell,
        "bump": lambda: crash([]) and not events("fall", success=True),
        "fall": lambda: len(fall()) == 2,
        "own_fall": lambda: fall() == {_side(report, f.team)},
        "pile_up": lambda: crash(f.players) and len(f.all) > 2,
        "all_fall": lambda: crash(f.all),
        "offence": lambda: events("offence", player=f.player, cell=f.cell, count=1),
        "fine": lambda: events("offence", player=f.player, cell=f.cell) and scored("fine"),
        "back": lambda: f.players == [one["player"] for one in events("entered")],
        "zlar": lambda: (
            scored("zlar_caught", player=f.player, tact=f.tact) and is_final(_side(report, f.team))
        ),
        "zlar_in_vain": lambda: (
            scored("zlar_caught", player=f.player) and not is_final(_side(report, f.team))
        ),
        "zlar_lot": lambda: (
            set(events("lot", ball="zlar", player=f.other)[0]["players"]) == {f.player, f.other}
        ),
        "zlar_missed": lambda: all(
            events("catch", ball="zlar", player=nick, success=False) for nick in f.players
        ),
        "zlar_vanished": lambda: events("zlar_vanished", cell=f.cell) and not state["zlar"],
        "zlar_appeared": lambda: events("zlar_appeared", cell=f.cell),
        "zlar_returned": lambda: events("zlar_returned", cell=f.cell),
        "zlar_free": lambda: rules.has_zlar and not events("zlar_caught"),
        "quiet": lambda: not events("shot") and not events("collision"),
        "goalless": lambda: score == {"a": 0, "b": 0},
        "still_level": lambda: is_final(None) and f.a == f.b and start["a"] == start["b"],
        "level": lambda: is_final(None) and f.a == f.b and start["a"] != start["b"],
        "opened": lambda: leads(lambda _: start == {"a": 0, "b": 0}),
        "lead_taken": lambda: leads(lambda was: was == 0),
        "lead_changes": lambda: leads(lambda was: was < 0),
        "gap_grows": lambda: leads(lambda was: 0 < was < f.gap),
        "gap_shrinks": lambda: leads(lambda was: was > f.gap),
        "gap_holds": lambda: leads(lambda was: was == f.gap),
        "rounds_left": lambda: f.n == rules.rounds - report.round > 1,
        "last_round": lambda: report.round + 1 == rules.rounds,
        "extra_round": lambda: events("extra_round"),
        "kick_off": lambda: report.round == 0 and (f.team, f.rivals) == tuple(report.after.teams.values()),
        "seekers": lambda: all(
            events("entered", player=nick, cell=cell) and report.after.players[nick]["role"] == "seeker"
            for nick, cell in ((f.player, f.cell), (f.other, f.other_cell))
        ),
        "reserve_cell": lambda: f.players == [one["player"] for one in events("entered", reserve=True)],
        "rounds_ahead": lambda: f.n == rules.rounds,
        "victory": lambda: is_final(_side(report, f.team)),
        "snatched": lambda: (
            state["result"] == _side(report, f.team)
            and start[_side(report, f.team)] <= start[_side(report, f.rivals)]
            and not events("zlar_caught")
        ),
        "draw": lambda: is_final("draw"),
        "length": lambda: f.n == report.round,
        "landing": lambda: state["result"],
        "foul": lambda: (
            report.before.extras["foul"].items()
            >= {"offender": f.offender, "wronged": f.wronged, "team": _side(report, f.team)}.items()
        ),
        "duel": duel,
        "penalty_goal": lambda: duel() and scored("goal", player=f.player),
        "penalty_saved": lambda: duel() and events("save", success=True),
        "penalty_missed": lambda: duel() and events("shot", success=False),
    }
