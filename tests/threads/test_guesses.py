"""Doubts that nobody settles, and settling them through the API."""

import pytest

from roundkeeper.idempotency import Attempt
from roundkeeper.matches import tokens
from roundkeeper.refusal import Refused
from roundkeeper.usecases import inbox
from tests.support.live_forum import CLOSED
from tests.support.matches import ok, refusal
from tests.threads.evening import confirm, editor, tap
from tests.threads.followed import PRELUDE, STORY, Watched

pytestmark = pytest.mark.slow

DOUBT = ("Аня", STORY.format("Аня", "Глеба"))
OTHER = ("Илья", "Уворот")


def bare(move):
    return {name: one for name, one in move.items() if name != "text"}


def test_a_guess_is_entered_at_the_deadline_as_unconfirmed(stack, live):
    match = Watched(stack, live)
    match.say(DOUBT, ("Аня", STORY.format("Аня", "Зою")), ("Аня", "Уворот"), ("Боря", "Какой вечер!"))
    assert (match.states, bare(match.moves["Аня"])) == (
        ["waiting", "waiting", "entered", "skipped"],
        {"dodge": True},
    )
    played = match.play()
    assert (bare(played["moves"]["Аня"]), list(played["moves"])) == (
        {"attack": "Зоя", "dodge": True},
        ["Аня"],
    )
    assert [act.get("unconfirmed") for act in played["history"] if act["type"] == "post"] == [None, True]
    report = match.published("rounds/1.bbcode.txt")
    assert "без подтверждения, как его удалось понять: Аня." in report and "[b]Аня[/b]:" not in report
    assert "внесено без подтверждения" in match.published("rounds/1.html")
    assert [(row["state"], row["unconfirmed"]) for row in match.inbox(1)[:2]] == [
        ("skipped", False),
        ("entered", True),
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_a_guess_never_replaces_a_first_action(stack, live, order):
    match = Watched(stack, live)
    match.say(*[DOUBT, ("Аня", "Помеха: Зоя")][::order])
    assert bare(match.play()["moves"]["Аня"]) == {"hinder": "Зоя", "dodge": True}


@pytest.mark.parametrize(
    "text",
    [
        PRELUDE + "Аня долго смотрела по сторонам, а потом закрыла собой Борю. День выдался славный.",
        "Кидаю в Глеба, не уворачиваюсь.\n[dice=5965-1:6]",
        DOUBT[1] + " Ух." * 100,
    ],
    ids=["hero", "no dodge", "too long"],
)
def test_a_guess_that_would_harm_is_a_dodge(stack, live, text):
    match = Watched(stack, live, rules={"post_limit": 300})
    match.say(("Аня", text), OTHER)
    assert match.inbox()[0]["post"] != {"dodge": True, "text": text}
    played = match.play()
    assert (played["moves"]["Аня"], played["state"]["free_attacks"]) == ({"dodge": True, "text": text}, [])


def test_a_guess_that_would_be_a_swap_leaves_the_dodge(stack, live):
    match = Watched(stack, live)
    for nick, move in (("Аня", {"attack": "Зоя"}), ("Илья", {}), ("Аня", {})):
        ok(match.post(nick, dodge=True, **move))
    match.say(DOUBT)
    played = match.play()
    assert (played["moves"]["Аня"], "swap" in str(played["events"])) == ({"dodge": True}, False)


def test_a_fourth_snowball_sure_or_guessed_is_a_dodge(stack, live):
    match = Watched(stack, live, size=5)
    sure = [(nick, "Атака: Глеб") for nick in ("Боря", "Вика", "Даня", "Ева")]
    match.say(DOUBT, *sure)
    assert match.states == ["waiting", *["entered"] * 3, "waiting"]
    moves = match.play()["moves"]
    assert bare(moves["Аня"]) == bare(moves["Ева"]) == {"dodge": True}


def test_an_unlawful_zlar_move_is_hovering(stack, live):
    match = Watched(stack, live, "zlar")
    match.say(("Аня", "Выхожу на Д4, высота 2"), ("Боря", "Выхожу на Д5, высота 2"), topic=CLOSED["a"])
    match.play()
    match.wait(3600)
    match.say(("Аня", "1 такт - А1\nНаш план"), ("Боря", "1 такт - Д6"), topic=CLOSED["a"])
    assert match.play()["moves"]["Аня"] == {"tacts": []}


def test_a_post_within_half_an_hour_after_the_deadline_is_a_doubt_of_the_new_round(stack, live):
    match = Watched(stack, live)
    match.say(OTHER)
    match.play()
    match.say(("Аня", "Атака: Глеб"))
    match.wait(1800)
    match.say(("Боря", "Атака: Глеб"))
    assert [(row["state"], row["codes"]) for row in match.inbox()] == [
        ("waiting", ["early"]),
        ("entered", []),
    ]
    assert match.play()["moves"]["Аня"]["attack"] == "Глеб"


def test_the_api_enters_mends_and_takes_back(stack, live):
    match = Watched(stack, live)
    match.say(DOUBT, OTHER)
    assert refusal(match.put(0, post={"attack": "Боря"})) == "bad_target"
    assert (match.states[0], ok(match.put(0))["state"], ok(match.put(0))["state"]) == (
        "waiting",
        "entered",
        "entered",
    )
    ok(match.put(0, post={"attack": "Зоя"}))
    assert (match.moves["Аня"], match.events) == ({"attack": "Зоя", "dodge": True, "text": DOUBT[1]}, [])
    for _ in range(2):
        assert ok(match.put(0, "skipped"))["state"] == "skipped"
    match.wait(300)
    assert list(match.moves) == ["Илья"]
    ok(match.put(0))
    assert match.play()["moves"]["Аня"]["attack"] == "Глеб"
    assert (
        refusal(match.rule(f"rounds/1/inbox/{match.inbox(1)[0]['key']}", "PUT", state="skipped"))
        == "round_closed"
    )
    assert refusal(match.rule("rounds/2/inbox/none", "PUT", state="skipped")) == "not_found"


def test_a_skipped_doubt_is_not_guessed(stack, live):
    match = Watched(stack, live)
    match.say(DOUBT, OTHER)
    tap(match.page(), 0, "skip")
    assert list(match.play()["moves"]) == ["Илья"]


def test_a_master_who_rolls_has_the_doubts_settled_too(stack, live):
    match = Watched(stack, live, settings={"doubt_minutes": None})
    match.say(DOUBT)
    match.until_deadline(60)
    assert "/forum/1" in confirm(match.page(), "roll").location
    assert match.inbox(1)[0]["unconfirmed"]


def test_a_player_settles_only_a_doubt_of_their_own(stack, live):
    match = Watched(stack, live)
    match.say(DOUBT)

    def decide(nick, **wanted):
        stored = stack.operator.matches.load(match.id)
        caller = tokens.bound(stored.match, tokens.digest(match.tokens[nick]), "chat")
        decision = inbox.Decision(state="entered", **wanted)
        inbox.decide(
            stack.operator,
            stored,
            Attempt(caller, stack.clock.now(), "key"),
            match.inbox()[0]["key"],
            decision,
        )

    for nick, wanted in (("Боря", {}), ("Аня", {"post": {"attack": "Зоя"}})):
        with pytest.raises(Refused, match="forbidden"):
            decide(nick, **wanted)
    decide("Аня")
    (row,) = match.inbox()
    assert (row["state"], row["decided_by"], row["unconfirmed"]) == ("entered", "Аня", False)


def test_a_dice_tag_is_asked_about_once(stack, live):
    match = Watched(stack, live, rules={"dice": "forum"})
    match.say(("Аня", "Атака: Глеб\n[dice=5965-1:6]"), ("Боря", "Атака: Глеб\n[dice=2386-1:6]"))
    assert (match.states, match.page().send("die-", face="4").status) == (["waiting"] * 2, 422)
    match.page().send("die-", face="5")
    match.say(("Вика", "Атака: Глеб\n[dice=7158-1:6]"))
    assert [row["post"]["attack_die"] for row in match.inbox()] == [5, 2, 6]
    assert match.states == ["entered"] * 3


def test_the_face_that_the_master_enters_teaches_the_multiplier_too(stack, live):
    match = Watched(stack, live, rules={"dice": "forum"})
    match.say(("Аня", "Атака: Глеб\n[dice=5965-1:6]"), ("Боря", "Атака: Глеб\n[dice=2386-1:6]"))
    ok(match.put(0, post={"attack": "Глеб", "attack_die": 5}))
    assert (match.states, match.inbox()[1]["post"]["attack_die"]) == (["entered"] * 2, 2)


def test_a_mended_target_is_offered_as_another_name(stack, live):
    match = Watched(stack, live)
    match.say(("Аня", "Ход: бросок в Лисичку"))
    page = editor(match.page()).send("move", first="attack:Зоя")
    assert page.form("other-name")["fields"]["name"] == "Лисичка"
    assert not page.send("other-name").has_form("other-name")
    match.say(("Боря", "Ход: бросок в Лисичку"), ("Вика", "Атака: Глеб"))
    assert match.moves["Боря"]["attack"] == "Зоя"
    assert not editor(match.page(), 2).send("move", first="attack:Зоя").has_form("other-name")


def test_a_post_of_the_deadlines_minute_is_not_lost_on_a_forum_without_seconds(stack, live):
    stack.move_clock(stack.clock.now() // 60 * 60 + 80)
    match = Watched(stack, live, pace="chat", round_minutes=5)
    minute = match.stored.deadline // 60 * 60
    match.until_deadline(-5)
    live.write("Илья", "Уворот", at=minute)
    match.until_deadline(10)
    live.write("Аня", "Атака: Глеб", at=minute)
    assert list(match.play()["moves"]) == ["Аня"]


@pytest.mark.parametrize("is_read_between", [True, False])
def test_a_fourth_snowball_is_not_thrown_because_a_later_post_made_room(stack, live, is_read_between):
    match = Watched(stack, live)
    four, later = [(nick, "Атака: Глеб") for nick in ("Аня", "Боря", "Вика", "Даня")], ("Аня", "Атака: Зоя")
    for posts in [four, [later]] if is_read_between else [[*four, later]]:
        match.say(*posts)
    match.wait(300)
    assert match.inbox()[3]["codes"] == ["refused"]
    assert match.play()["moves"]["Даня"].get("attack") is None


def test_a_fourth_snowball_goes_in_when_the_master_takes_back_the_third_or_says_so(stack, live):
    match = Watched(stack, live, size=5)
    match.say(*[(nick, "Атака: Глеб") for nick in ("Аня", "Боря", "Вика", "Даня", "Ева")])
    ok(match.put(2, "skipped"))
    assert match.states == ["entered", "entered", "skipped", "entered", "waiting"]
    match.say(("Аня", "Атака: Зоя"))
    ok(match.put(4))
    assert match.moves["Ева"]["attack"] == "Глеб"
