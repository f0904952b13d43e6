"""What has happened to other play-by-post servers. Races are in test_races.py and test_crowds.py."""

import json
from threading import Event

import pytest

from roundkeeper import limits, services
from roundkeeper.games import registry
from roundkeeper.workers import publishing, referee
from tests.aws.queues import CHAIN_LIMIT
from tests.support.matches import Played, ok, refusal
from tests.support.stack import EVENING, at, manual_stack

HOUR, DAY = 3600, 24 * 3600
BROKEN = {"hp": 13}


def break_rules(monkeypatch, instead):
    game = registry.game("snowball")
    resolve = game.resolve
    monkeypatch.setattr(
        game, "resolve", lambda play: (play.rules.hp == BROKEN["hp"] and instead()) or resolve(play)
    )


def failures(match):
    return match.view(token=match.master)["failures"]


@pytest.mark.parametrize("resolved", [False, True])
def test_a_late_post_lands_in_no_round(stack, resolved):
    match = Played(stack)
    stack.move_clock(at(EVENING), run=resolved)
    assert refusal(match.post("Аня", 1, attack="Глеб")) == "round_closed"
    assert refusal(match.post("Аня", 3 if resolved else 2, attack="Глеб")) == "round_closed"
    stack.move_clock(at(EVENING))
    assert json.loads(match.published("rounds/1.json"))["moves"] == match.view()["moves"] == {}


@pytest.mark.parametrize("pace", ["daily", "chat"])
def test_after_a_three_day_outage_one_round_is_resolved_and_nobody_is_frozen(wired, receiver, pace):
    match = Played(wired, pace=pace, webhooks=[{"url": receiver.url}])
    wired.clock.time = match.stored.deadline + 3 * DAY
    for _ in range(3):
        wired.run_schedules()
        wired.drain()
    view = match.view()
    assert (view["resolved"], len(receiver.calls)) == (["1"], 1)
    assert {(one["status"], one["missed"]) for one in view["state"]["players"]} == {("active", 1)}
    assert at(view["deadline"]) - wired.clock.now() > (6 * HOUR if pace == "daily" else 290)


def test_a_match_that_crashes_the_resolver_delays_no_other_and_is_reported(stack, monkeypatch, capsys):
    broken, sound = Played(stack, rules=BROKEN), Played(stack)
    with monkeypatch.context() as fault:
        break_rules(fault, lambda: 1 / 0)
        ok(broken.post("Аня", text="Слышно?"))
        stack.move_clock(at(EVENING))
        assert sound.published("rounds/1.json") and "Слышно?" in broken.published("index.html")
        assert '"Failures":[1.0]' in capsys.readouterr().out
        waits = []
        for _ in range(10):
            due = stack.operator.matches.load(broken.id).due
            waits.append(due - stack.clock.now())
            stack.move_clock(due)
        assert waits == [15, 30, 60, 120, 240, 480, 960, 1920, HOUR, HOUR] and failures(broken) == 11
    stack.move_clock(stack.clock.now() + HOUR)
    assert (broken.view()["resolved"], failures(broken)) == (["1"], 0)


def test_a_master_who_ends_a_crashing_match_is_not_kept_waiting_by_its_failure(stack, monkeypatch):
    match = Played(stack, rules=BROKEN)
    break_rules(monkeypatch, lambda: ok(match.rule("abandon")) and 1 / 0)
    stack.move_clock(at(EVENING))
    assert match.published("summary.html") and failures(match) == 0


def test_a_match_that_hangs_the_resolver_delays_no_other_and_is_put_off(stack, monkeypatch):
    broken, sound = Played(stack, rules=BROKEN), Played(stack)
    served, recorded, seen = Event(), Event(), []
    settle, record = (
        stack.services["referee"].matches.settle,
        stack.services["referee"].matches.record_failure,
    )

    def hang():
        seen.extend([served.wait(30), recorded.wait(30), stack.operator.matches.load(broken.id)])

    stack.move_clock(at(EVENING), run=False)
    break_rules(monkeypatch, hang)
    monkeypatch.setattr(services, "HUNG_AFTER_SECONDS", 0.5)
    matches = stack.services["referee"].matches
    monkeypatch.setattr(matches, "settle", lambda *given: (settle(*given), served.set())[0])
    monkeypatch.setattr(
        matches,
        "record_failure",
        lambda name, *rest: (record(name, *rest), name == broken.id and recorded.set()),
    )
    stack.drain()
    assert seen[:2] == [True, True] and sound.published("rounds/1.json")
    assert (seen[2].error, seen[2].due) == ("TimeoutError", at(EVENING) + referee.FIRST_RETRY)


def test_a_hang_is_recorded_before_the_function_is_killed(stack):
    assert stack.functions["referee"].timeout > services.HUNG_AFTER_SECONDS


def test_rounds_go_on_while_the_bucket_is_down_and_the_backlog_goes_out_in_parts(
    stack, receiver, monkeypatch
):
    match = Played(stack, size=1, webhooks=[{"url": receiver.url}])
    monkeypatch.setattr(publishing, "ENTRIES_AT_ONCE", 2)
    with monkeypatch.context() as fault:
        fault.setattr(type(stack.operator.site), "publish", None)
        for _ in range(4):
            ok(match.post("Аня"))
            ok(match.post("Глеб"))
            match.close_round()
    assert (len(match.view()["resolved"]), receiver.calls) == (4, [])
    stack.move_clock(stack.clock.now() + HOUR)
    assert [call.json["data"]["round"] for call in receiver.calls] == [1, 2, 3, 4]
    assert all(match.published(f"rounds/{number}.html") for number in (1, 2, 3, 4)) and failures(match) == 0


def test_a_referee_that_never_finishes_stops_hinting_to_itself_before_lambda_stops_it(stack, monkeypatch):
    visits = []
    monkeypatch.setattr(referee._Visit, "_advance", lambda visit: visits.append(visit))
    Played(stack)
    stack.drain()
    assert len(visits) == referee.HOPS + 1 < CHAIN_LIMIT


def test_a_deadline_that_the_sweep_has_not_seen_gets_a_hint_from_the_last_post(wired):
    match = Played(wired, pace="chat")
    deadline = match.stored.deadline
    wired.clock.time = deadline - 30
    ok(match.post("Аня"))
    wired.drain()
    wired.clock.time = deadline + wired.clock.grace + 2
    wired.drain()
    assert match.published("rounds/1.json") and wired.queues["referee"].messages == []


def test_no_notice_is_sent_again_after_a_restart(tmp_path, receiver):
    with manual_stack(data=tmp_path) as stack:
        match = Played(stack, webhooks=[{"url": receiver.url}])
        match.close_round()
    with manual_stack(data=tmp_path) as match.stack:
        match.stack.move_clock(at(EVENING))
        match.close_round()
    assert [call.json["data"]["round"] for call in receiver.calls] == [1, 2]


def test_no_two_matches_or_rounds_share_a_seed():
    """Not even matches that have one id, since one request made them at one time on two stacks."""
    seeds, ids = [], set()
    for _ in range(2):
        with manual_stack() as stack:
            wanted = {"game": "snowball", "teams": [{"players": [{"nick": nick}]} for nick in "АБ"]}
            content = {"json": wanted, "token": stack.operator_token, "headers": {"idempotency-key": "one"}}
            ids.add(name := ok(stack.request("POST", "/api/matches", **content))["id"])
            first = stack.operator.matches.load(name).match
            stack.move_clock(at(EVENING))
            seeds += [first.match_seed, first.phase.seed, stack.operator.matches.load(name).match.phase.seed]
    assert (len(ids), len(set(seeds))) == (1, 6)


def test_a_repeat_changes_nothing_and_gets_its_receipt_whenever_it_comes(stack):
    match = Played(stack)

    def repeat():
        version = match.stored.version
        return ok(match.post("Аня", 1, key="first", attack="Глеб")), match.stored.version - version

    receipt, _ = repeat()
    for number in range(limits.KEYS_KEPT + 1):
        ok(match.post("Аня", 1, key=f"later {number}", hinder="Глеб"))
    assert repeat() == (receipt, 0) and "hinder" in match.view()["moves"]["Аня"]
    assert refusal(match.post("Аня", 1, key="first")) == "key_reused"
    stack.move_clock(at(EVENING), run=False)
    assert repeat() == (receipt, 0)
    stack.move_clock(at(EVENING))
    assert repeat() == (receipt, 0)
    ok(match.rule("abandon"))
    assert repeat() == (receipt, 0)


def test_an_old_post_and_an_old_ruling_are_known_after_their_keys_have_left_the_item(stack):
    match = Played(stack, rules={"hp": 1000})
    receipt = ok(match.post("Аня", 1, key="first", attack="Глеб"))
    for number in range(limits.KEYS_KEPT):
        match.close_round()
        for nick in match.tokens:
            ok(match.post(nick, key=f"later {number}"))
    assert len(match.stored.keys["0"]) == limits.KEYS_PAST_A_ROUND + 1
    assert ok(match.post("Аня", 1, key="first", attack="Глеб")) == receipt

    ruled = ok(match.rule("correct", key="first", player="Глеб", hp=7))
    for number in range(limits.KEYS_KEPT):
        ok(match.rule("correct", player="Глеб", hp=100 + number))
    match.close_round()
    before = match.stored
    assert ok(match.rule("correct", key="first", player="Глеб", hp=7)) == ruled
    assert match.stored == before


def test_a_key_belongs_to_one_request_of_one_player(stack):
    match = Played(stack)
    assert refusal(match.post("Аня", 1, key="k", attack="Боря")) == "bad_target"
    first = ok(match.post("Аня", 1, key="k", attack="Глеб"))
    assert refusal(match.post("Аня", 1, key="k", attack="Женя")) == "key_reused"
    assert ok(match.post("Боря", 1, key="k", attack="Глеб"))["receipt"] != first["receipt"]


def test_a_repeated_ruling_does_not_end_the_next_round_too(stack):
    match = Played(stack)
    assert ok(match.rule("end-round", key="k")) == ok(match.rule("end-round", key="k"))
    assert match.view()["resolved"] == ["1"]
