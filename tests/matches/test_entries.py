"""The posts that the master enters for players: their times, their keys, and amending them."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from roundkeeper import limits
from roundkeeper.audit.replay import verify
from roundkeeper.matches import entries, posting, prose
from roundkeeper.matches.posting import ProxyPost, Review, Unconfirmed
from roundkeeper.matches.turn import Turn
from roundkeeper.matches.visibility import match_sight, visible
from roundkeeper.refusal import Refused
from roundkeeper.reports.phase_view import LogView
from roundkeeper.reports.wording import Wording
from roundkeeper.times import stamp
from tests.audit.rehearsal import MASTER, TEXTS, Rehearsal
from tests.support.matches import Played, ok, refusal

MINUTE = 60


class Evening(Rehearsal):
    """Times are minutes from the first deadline. The clock starts an hour before it."""

    def __init__(self, game="snowball", seed=0, **options):
        super().__init__(game, seed, size=4, wait_minutes=120, **options)
        self.deadline = self.match.deadline
        self.at(-60)

    def at(self, minute):
        self.now = self.deadline + minute * MINUTE

    def time(self, minute):
        return stamp(self.deadline + minute * MINUTE)

    def proxy(self, nick, minute=None, key=None, late=False, amend=False, **post):
        written_at = None if minute is None else self.time(minute)
        return ProxyPost(player=nick, post=post, written_at=written_at, key=key, late=late, amend=amend)

    def enter(self, *arguments, **fields):
        """Whether anything changed."""
        return self.do(posting.post_for, self.match.current, self.proxy(*arguments, **fields))

    def announce(self, minute=None, **more):
        written = {} if minute is None else {"written_at": self.time(minute)}
        self.rule("announce", announce="enchanted", **written, **more)

    def close(self):
        self.now = self.match.deadline + 120 * MINUTE
        self.attend()

    @property
    def sight(self):
        return match_sight(self.match, shown=visible(self.match, self.log))

    @property
    def wording(self):
        return Wording(self.match, "", "en")

    def phase_view(self, phase):
        log_view = LogView(self.wording, lambda name: [entry for entry in self.log if entry.phase == name])
        return log_view.phase_view(phase)


@pytest.fixture
def evening():
    """Whatever a test has done, the match replays from its export, which is read without times."""
    match = Evening()
    yield match
    match.close()
    assert not verify(match.export).faults


def why(act, *arguments, **fields):
    with pytest.raises(Refused) as caught:
        act(*arguments, **fields)
    return caught.value.key.removeprefix("refusal.")


def test_a_time_may_not_be_in_the_future(evening):
    assert why(evening.enter, "Аня", -59) == why(evening.announce, -59) == "bad_time_future"
    assert evening.enter("Аня", -60)


def test_a_post_written_from_the_deadline_on_needs_late_or_the_next_round(evening):
    evening.at(30)
    assert evening.enter("Аня", -1, attack="Глеб")
    assert why(evening.enter, "Боря", 0, key="b") == "round_closed_written_late"
    assert evening.enter("Вика", 5, late=True)
    assert evening.enter("Вика", amend=True, attack="Глеб")
    evening.close()
    assert evening.enter("Боря", 0, key="b")


def test_late_does_not_outlast_the_wait(evening):
    evening.at(120)
    assert why(evening.enter, "Аня", -1, late=True) == "round_closed"


def test_a_flake_written_before_the_announcement_claims_nothing(evening):
    evening.at(30)
    evening.announce(-30)
    evening.enter("Аня", -31, text="❄")
    assert "before the announcement" in evening.wording.shortfalls(evening.log[-1])[0]
    assert evening.export["open"][0]["history"][-1]["entered"] == {"adds": True, "before": ["announce"]}
    evening.enter("Аня", amend=True, text="Беру ❄")
    evening.enter("Боря", -30, text="❄")
    assert evening.sight.extras["enchanted"] == ["Боря"]


def test_an_entry_takes_nobodys_place_and_the_master_is_told_where_that_decided(evening):
    evening.announce(-120)
    for nick in ("Боря", "Вика", "Даня"):
        evening.post(nick, attack="Глеб", text="Беру ❄")
    assert why(evening.enter, "Аня", -90, attack="Глеб") == "target_full_outrun"
    evening.enter("Аня", -90, text="❄")
    assert [event["why"] for event in evening.log[-1].events] == ["outrun"]
    evening.at(-10)
    assert why(evening.enter, "Аня", -20, attack="Глеб") == "target_full"
    evening.enter("Аня", -20, text="❄")
    assert [event["why"] for event in evening.log[-1].events] == ["none_left"]


def test_a_post_older_than_the_standing_move_is_skipped_unless_the_master_insists(evening):
    evening.post("Аня", attack="Глеб")
    evening.enter("Боря", -70, attack="Глеб")
    assert why(evening.enter, "Аня", -61, hinder="Глеб") == why(evening.enter, "Боря", -80) == "outdated"
    assert evening.enter("Аня", -61, text="❄")
    assert evening.enter("Аня", -61, late=True, hinder="Глеб")
    assert evening.sight.moves["Аня"]["hinder"] == "Глеб"


def test_a_move_that_is_gone_outdates_nothing(evening):
    evening.post("Аня", attack="Глеб")
    evening.substitute("Аня", "Лев")
    assert evening.enter("Лев", -61, hinder="Глеб")


def test_while_the_dice_wait_a_timely_announcement_and_a_correction_are_taken(evening):
    evening.at(30)
    assert why(evening.announce) == "round_closed_untimed"
    assert why(evening.announce, 0) == "round_closed_written_late"
    assert why(evening.announce, at="random") == "round_closed_dice_wait"
    assert why(evening.announce, -5, at="random") == "invalid_request_two_times"
    evening.announce(-5)
    evening.rule("correct", player="Аня", hp=7, enchanted=True)
    assert (evening.sight.players["Аня"]["hp"], evening.sight.extras["enchanted"]) == (7, ["Аня"])
    evening.at(120)
    assert why(evening.rule, "correct", player="Аня", hp=8) == "round_closed"


def test_a_key_is_never_entered_twice(evening):
    assert evening.enter("Аня", key="k", attack="Глеб")
    assert not evening.enter("Аня", key="k", attack="Женя")
    assert not evening.enter("Боря", key="k")
    for _ in range(2):
        evening.close()
        assert not evening.enter("Аня", key="k", attack="Глеб")
    assert not evening.do(posting.post_for, "1", evening.proxy("Аня", key="k"))
    assert entries.entered_rows(evening.log)["k"].step.move == {"attack": "Глеб"}


def test_a_refused_post_does_not_use_up_its_key(evening):
    assert why(evening.enter, "Аня", key="k", attack="Боря") == "bad_target_opponent"
    assert evening.enter("Аня", key="k", attack="Глеб")


def test_only_the_newest_keys_stay_in_the_item(evening, monkeypatch):
    monkeypatch.setattr(limits, "ROWS_KEPT", 2)
    for key in "abc":
        evening.enter("Аня", key=key)
    assert [entries.was_entered(evening.match, key) for key in "abc"] == [False, True, True]


def test_a_key_comes_again_only_to_amend_its_own_entry(evening):
    evening.enter("Аня", key="k", attack="Глеб")
    assert evening.enter("Аня", key="k", amend=True, attack="Женя")
    assert not evening.enter("Аня", key="k", amend=True, attack="Женя")
    evening.enter("Аня", key="next", attack="Женя", dodge=False)
    assert not evening.enter("Аня", key="k", amend=True, attack="Зоя")
    evening.enter("Аня", amend=True, attack="Зоя")
    assert entries.entered_rows(evening.log)["next"].step.move == {"attack": "Зоя"}


def test_amend_never_alters_a_players_own_post(evening):
    assert why(evening.enter, "Аня", amend=True) == "nothing_to_amend"
    evening.enter("Аня", attack="Глеб")
    evening.post("Аня", attack="Женя")
    assert why(evening.enter, "Аня", amend=True) == "nothing_to_amend"
    evening.enter("Аня", text="❄")
    assert why(evening.enter, "Аня", amend=True, attack="Глеб") == "nothing_to_amend"


def test_an_amendment_is_public_and_takes_the_slips_words_with_it(evening):
    evening.enter("Аня", -80, attack="Глеб", text="Бросаю")
    evening.enter("Аня", -70, attack="Женя", text="Чужие слова")
    evening.enter("Аня", amend=True, attack="Глеб", text="И прячусь")
    moments = [moment for moment in evening.phase_view("1").moments if moment.nick]
    assert [(moment.text, moment.marks[2:]) for moment in moments] == [
        ("Бросаю", []),
        ("", ["a slip, since amended"]),
        ("И прячусь", ["amends the master's earlier entry"]),
    ]
    assert evening.sight.moves["Аня"]["text"] == "Бросаю\n\nИ прячусь"


def test_a_report_opens_with_the_amendments_and_leaves_the_faces_to_its_story():
    evening = Evening(rules={"dice": "forum"})
    evening.enter("Аня", -70, attack="Глеб", attack_die=3)
    evening.enter("Аня", amend=True, attack="Глеб", attack_die=5)
    evening.enter("Глеб", -65, dodge_die=2)
    evening.close()
    phase_view = evening.phase_view("1")
    (incident,) = phase_view.incidents
    assert incident.lines == ["Аня: A throw at Глеб (d6 = 5); a dodge."]
    assert incident.marks[1:] == ["written 20:50", "amends the master's earlier entry"]
    assert [roll["face"] for roll in phase_view.entered_faces] == [5, 2]


def test_every_description_is_in_the_report_and_each_is_measured_alone(evening):
    first, second = "а" * 1400, "б" * 1400
    evening.post("Аня", attack="Глеб", text="Сама")
    evening.at(0)
    for minute, text in ((-30, first), (-20, second), (-10, second + "!"), (-5, "")):
        evening.enter("Аня", minute, attack="Глеб", text=text)
    evening.close()
    assert evening.phase_view("1").texts["Аня"] == f"Сама\n\n{first}\n\n{second}!"
    assert evening.sight.state["free_attacks"] == []


def test_a_post_from_elsewhere_than_a_forum_replaces_the_descriptions(evening):
    evening.enter("Аня", key="k", text="Раз")
    evening.post("Аня", text="Два")
    evening.enter("Боря", text="Раз")
    evening.enter("Боря", text="Два")
    assert [move["text"] for move in evening.sight.moves.values()] == ["Два", "Два"]


def test_the_masters_entries_after_a_post_from_a_forum_add_to_it(evening):
    evening.enter("Аня", key="k", text="Раз")
    evening.enter("Аня")
    evening.enter("Аня", text="Два")
    assert evening.sight.moves["Аня"]["text"] == "Раз\n\nДва"


def test_a_corrected_description_stands_for_all_the_posts_before_it(evening):
    evening.enter("Аня", key="1", text="Грубость")
    evening.enter("Аня", key="2", text="Ещё грубость")
    evening.do(prose.amend, "1", prose.Description(player="Аня", text="Вежливо"), {"Аня": "Аня"})
    evening.enter("Аня", key="3", text="И ещё")
    assert evening.sight.moves["Аня"]["text"] == "Вежливо\n\nИ ещё"


def test_it_holds_for_zlar_too():
    zlar = Evening("zlar")
    zlar.close()
    zlar.deadline = zlar.match.deadline
    zlar.at(30)
    hover = {"tacts": [{}]}
    zlar.enter("Аня", -30, key="1", text="Лечу", **hover)
    zlar.enter("Аня", -20, key="2", text="Ошибка", **hover)
    zlar.enter("Аня", amend=True, text="Зависаю", tacts=[{}, {}])
    assert not zlar.enter("Аня", -30, key="1", **hover)
    assert why(zlar.enter, "Аня", -25, **hover) == "outdated"
    assert why(zlar.enter, "Боря", 1, **hover) == "round_closed_written_late"
    assert why(zlar.rule, "drop", heading="N") == "round_closed_dice_wait"
    zlar.rule("correct", score={"a": 10})
    assert not any(moment.nick for moment in zlar.phase_view("1").moments)
    zlar.close()
    assert zlar.phase_view("1").report.before.moves["Аня"] == {"tacts": [{}, {}], "text": "Лечу\n\nЗависаю"}
    assert not verify(zlar.export).faults


def any_post(evening, nick, dice):
    pick, index = evening.random.choice, evening.nicks.index(nick)
    opponent = pick(evening.nicks[4:6] if index < 4 else evening.nicks[:2])
    action = pick([{"attack": opponent}] * 4 + [{"hinder": opponent}, {"free_attack": opponent}, {}])
    faces = pick([{}, {"attack_die": pick([1, 6])}, {"dodge_die": pick([1, 4])}]) if dice == "forum" else {}
    return {**action, **faces, "text": pick(TEXTS)}


@pytest.mark.slow
@pytest.mark.parametrize("dice", ["deadline", "post", "forum"])
def test_wild_evenings_stay_lawful_and_replay(dice):
    evening = Evening(rules={"dice": dice, "hp": 30})
    pick = evening.random.choice
    while len(evening.match.resolved) < 4 and not evening.match.over:
        evening.deadline = evening.match.deadline
        evening.at(-1)
        evening.announce(-30)
        for _ in range(70):
            nick = pick(evening.nicks)
            post, minute = any_post(evening, nick, dice), pick([None, -50, -20, -5])
            with suppress(Refused):
                if evening.random.random() < 0.2:
                    evening.post(nick, **post)
                else:
                    evening.enter(nick, minute, late=pick([True, False]), amend=pick([True, False]), **post)
            sight = match_sight(evening.match)
            assert len(sight.extras["enchanted"]) <= 3
            aims = Counter(move["attack"] for move in sight.moves.values() if "attack" in move)
            assert all(count <= 3 and target in sight.expected for target, count in aims.items())
        evening.close()
    told = {event["type"] for entry in evening.log for event in entry.events}
    assert told >= {"swap", "free_attack", "right_withdrawn", "enchanted_returned", "enchanted_missed"}
    keys = [(entry.phase, roll["key"]) for entry in evening.log for roll in entry.rolls]
    assert len(keys) == len(set(keys)), "a die was rolled twice"
    assert not verify(evening.export).faults


def previews(seed):
    """All that the master learns, without entering anything, of posts that roll every kind of die."""
    match = Evening(seed=seed, rules={"dice": "post", "hp": 2})
    match.match.id = "same"
    match.enter("Глеб", attack="Аня")
    match.announce()
    match.rule("correct", team="a", free_attacks=1)
    posts = [{"attack": "Глеб", "text": "❄"}, {"free_attack": "Глеб"}, {"hinder": "Глеб"}, {"attack": "Женя"}]
    scratch, told = match.match.model_copy(deep=True), []
    for post in posts:
        with pytest.raises(Unconfirmed) as asked:
            match.do(posting.post_for, "1", match.proxy("Аня", **post), Review("", always=True))
        turn = Turn(scratch.model_copy(deep=True), MASTER, match.now, b"")
        try:
            told += [asked.value.warnings, posting.rehearse(turn, "1", match.proxy("Аня", **post))]
            scratch = turn.finish(0)
        except Refused as refused:
            told.append(refused.key)
    return told


def test_a_preview_is_the_same_whatever_the_secret_dice_are():
    told = previews(0)
    assert [warning["type"] for warning in told[0]] == ["roll_warning", "roll_warning", "enchanted_taken"]
    assert all(previews(seed) == told for seed in range(1, 8))


def test_one_key_sent_by_several_masters_at_once_is_entered_once(stack):
    played, body = Played(stack), {"player": "Аня", "post": {"attack": "Глеб"}, "key": "row"}

    def send(_):
        return ok(stack.request("POST", f"{played.api}/rounds/1/post-for", json=body, token=played.master))

    with ThreadPoolExecutor(4) as pool:
        receipts = list(pool.map(send, range(4)))
    assert sorted(len(one["shortfalls"]) for one in receipts) == [0, 1, 1, 1]
    assert [one["receipt"] for one in receipts].count(None) == 3
    assert [one["type"] for one in played.view()["history"]].count("post") == 1


def test_the_receipt_tells_what_a_post_did_not_get_and_the_report_does_not(stack):
    played = Played(stack)
    ok(played.rule("announce", announce="enchanted"))
    assert [ok(played.post(nick, text="❄"))["shortfalls"] for nick in ("Аня", "Боря", "Глеб")] == [[], [], []]
    receipt = ok(played.post("Женя", attack="Аня", text="Беру ❄️"))
    assert receipt["shortfalls"] == ["Женя остаётся без зачарованного снежка: все три уже разобрали."]
    assert len(ok(played.post("Женя", text="❄️", final=True))["shortfalls"]) == 2
    played.close_round()
    assert "разобрали" not in played.published("rounds/1.html")


def test_only_the_master_enters_a_face(stack):
    played = Played(stack, rules={"dice": "forum"})
    assert refusal(played.post("Аня", attack="Глеб", attack_die=6)) == "invalid_move"
    ok(played.rule("rounds/1/post-for", player="Аня", post={"attack": "Глеб", "attack_die": 6}))
