"""The end of a match, as a page and as a forum post."""

import json
import re

import pytest

from roundkeeper.games import registry
from roundkeeper.games.highlights import Highlight
from roundkeeper.reports.moments import Deed, deciding
from roundkeeper.reports.summary import Summary
from roundkeeper.usecases import reading
from tests.reports.sample import bot_match
from tests.support.forms import visit
from tests.support.matches import Played, ok

RULES = {"snowball": {"hp": 6, "wounded_at": 1}, "zlar": {"rounds": 6, "zlar_from": 30}}


@pytest.mark.parametrize("game", RULES)
def test_a_summary_has_the_result_a_chart_three_moments_awards_and_one_table(stack, game):
    match = bot_match(stack, game, rules=RULES[game])
    log_view = reading.log_view(stack.operator, match.stored)
    summary = Summary(log_view.wording, log_view.shown())
    post, page = match.published("summary.bbcode.txt"), visit(stack, f"/m/{match.id}/summary.html")
    assert len(summary.moments) == 3 and 1 <= len(summary.awards) <= 5
    assert summary.winner is None or {one.team for one in summary.moments} == {summary.winner}
    for one in (*summary.moments, *filter(None, [summary.losers_moment])):
        assert one.sentence in post and one.sentence in page.text("moments")
        events = json.dumps(
            json.loads(match.published(f"rounds/{one.phase}.json"))["events"], ensure_ascii=False
        )
        assert all(nick in events for nick in summary.figures if nick in one.sentence)
    for one in summary.awards:
        assert all(part in post and part in page.text("awards") for part in one[:3])
    assert match.published("summary.png").startswith(b"\x89PNG") and "/summary.png[/img]" in post
    assert page.html.count("<polyline") == 2 and page.html.count("<circle") == 3
    assert post.count("[code]") == 1 and "Нарушения" not in page.text("figures")
    assert not re.search(r"\b0\b", page.text("figures")) and "оперник" not in summary.ending
    post.encode("cp1251")


def test_nobody_takes_more_than_two_awards(stack):
    match = Played(stack, size=2, rules={"hp": 12})
    while not match.stored.over:
        target = next(nick for nick in ("Глеб", "Женя") if nick in match.view()["expected"])
        for nick in match.view()["expected"]:
            ok(match.post(nick, **({"attack": target} if nick == "Аня" else {"dodge": True})))
        match.close_round()
    page = visit(stack, f"/m/{match.id}/summary.html")
    assert page.text("awards").count("Аня") == 2


def test_a_match_with_no_play_has_no_moments_awards_or_table(stack):
    match = Played(stack)
    ok(match.rule("forfeit", team="a"))
    stack.drain()
    page = visit(stack, f"/m/{match.id}/summary.html")
    assert [page.text(part) for part in ("moments", "awards", "figures")] == [None] * 3
    assert "засчитано поражение" in page.text() and "[code]" not in match.published("summary.bbcode.txt")


def test_the_deciding_moments_are_the_winners_and_include_the_turn_and_the_end():
    weights = {"1": [("a", 60), ("b", 95)], "2": [("a", 90), ("a", 89)], "3": [("a", 55)], "4": [("a", 50)]}
    deeds = [Deed(phase, Highlight("x", n, {}, team)) for phase, own in weights.items() for team, n in own]
    chosen = deciding(deeds, "a", {"1": -5, "2": 0, "3": 2, "4": 9})
    assert [(one.phase, one.highlight.weight) for one in chosen] == [("2", 90), ("3", 55), ("4", 50)]


def test_a_rout_is_decided_by_the_turn_and_the_first_knock_out_rather_than_by_the_last_three():
    weights = {"1": 30, "2": 55, "3": 90, "4": 90, "5": 90, "6": 90}
    deeds = [Deed(phase, Highlight("x", n, {}, "a")) for phase, n in weights.items()]
    leads = dict(zip(weights, (-2, 5, 12, 20, 25, 30), strict=True))
    assert [one.phase for one in deciding(deeds, "a", leads)] == ["2", "3", "6"]
    assert [one.phase for one in deciding(deeds, "a", leads | {"1": 1})] == ["3", "4", "6"]


def test_a_rounds_second_goal_decides_more_than_another_rounds_collision():
    crash, *goals = (
        Deed(phase, Highlight("x", n, {}, "a")) for phase, n in zip("1223", (50, 80, 78, 100), strict=True)
    )
    assert deciding([crash, *goals], "a", {"1": 0, "2": 30, "3": 60}) == goals


def test_the_summary_says_from_which_round_the_winners_led(stack):
    match = Played(stack, size=1, rules={"hp": 12, "wounded_at": 0})
    match.close_round()
    while not match.stored.over:
        ok(match.post("Аня", attack="Глеб"))
        ok(match.post("Глеб", dodge=True))
        match.close_round()
    log_view = reading.log_view(stack.operator, match.stored)
    summary = Summary(log_view.wording, log_view.shown())
    first_hit = next(phase for phase, (a, b) in summary.course if a > b)
    turns = [one.phase for one in summary.moments if "«Север» заканчивает впереди" in one.sentence]
    assert turns == [first_hit]


def awards(game, **totals):
    return {one.kind: (one.nicks, one.facts) for one in registry.face(game).awards(totals)}


def test_a_snowball_award_has_to_be_earned():
    assert awards("snowball", a={"throws": 2, "hits": 0}, b={}) == {}
    assert awards("snowball", **{nick: {"dealt": 3} for nick in "abc"}) == {}
    earned = awards(
        "snowball",
        a={"throws": 4, "hits": 3, "dealt": 5, "rolls": 4, "sides": 24, "pips": 9},
        b={"throws": 2, "hits": 2, "dealt": 9, "rolls": 4, "sides": 24, "pips": 13},
    )
    assert earned == {
        "heaviest": (["b"], {"n": 9}),
        "sharpest": (["a"], {"hits": 3, "throws": 4}),
        "unluckiest": (["a"], {"pips": 9, "usual": 14}),
    }


def test_a_knock_out_is_credited_to_those_who_hit_in_that_exchange():
    def hit(player, hp):
        landing = {"type": "landing", "player": player, "target": "c", "damage": 2}
        return [landing, {"type": "health", "player": "c", "hp": hp}]

    events = [*hit("a", 2), *hit("b", 0), {"type": "knocked_out", "player": "c"}]
    assert registry.face("snowball").merits(events) == {"b": {"knockouts": 1}}


def test_zlars_best_keeper_let_fewer_in_and_its_unluckiest_failed_good_chances():
    def miss(chance):
        return {"type": "shot", "player": "c", "chance": chance, "face": 99, "success": False}

    merits = registry.face("zlar").merits
    assert awards("zlar", **merits([miss(20), miss(20), miss(35)])) == {}
    earned = awards("zlar", a={"saves": 2, "faced": 5}, b={"saves": 2, "faced": 3}, **merits([miss(80)] * 2))
    assert earned == {
        "keeper": (["b"], {"saves": 2, "faced": 3}),
        "unluckiest": (["c"], {"successes": 0, "tries": 2}),
    }
