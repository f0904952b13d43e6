"""Without JavaScript, every request that reaches the server keeps what it did not use."""

import re

import pytest

from roundkeeper.games import registry
from tests.support.forms import Shown, cookie_of, visit
from tests.support.matches import Played, ok

TEXT = "Леплю <снежок> и бросаю"
JSON = {"accept": "application/json"}


@pytest.fixture
def match(stack):
    return Played(stack, size=4, rules={"post_limit": 30})


@pytest.fixture
def zlar(stack):
    """Round 1. Боря is on Ж3 at height 2."""
    match = Played(stack, "zlar", rules={"zlar_from": 30})
    match.close_round()
    ok(match.rule("correct", players={"Боря": {"cell": "Ж3", "height": 2}}))
    return match


def page_of(match, nick="Аня"):
    return visit(match.stack, match.links[nick])


def held(page, *names):
    return [page.form("move")["fields"].get(name) for name in names]


def press(page, act, **typed):
    """A button that stands outside the move's form, and belongs to it."""
    assert f'name="page_act" value="{act}" form="move"' in page.html
    return submit(page, **typed, page_act=act)


def submit(page, **outside):
    form = page.form("move")
    return Shown(page.stack, page.stack.request("POST", form["action"], form=form["fields"] | outside))


def all_snowballs_taken(match):
    ok(match.rule("announce", announce="enchanted"))
    page = page_of(match)
    for nick in ("Боря", "Вика", "Глеб"):
        ok(match.post(nick, text="❄"))
    return page


def test_the_fourth_to_claim_hears_that_none_was_left(match):
    page = all_snowballs_taken(match).send("move", send="claim")
    assert 'class="note warn" role="status" id="receipt"' in page.html
    assert "Не получилось" in page.text("receipt") and "Принято" not in page.text("receipt")
    assert ok(match.post("Аня", text="❄"))["shortfalls"][0] in page.text("receipt")


def test_a_move_whose_flake_came_too_late_is_in_and_says_so(match):
    page = all_snowballs_taken(match).send("move", first="attack:Глеб", text="Беру ❄ и бросаю")
    assert 'class="note warn" role="status" id="receipt"' in page.html
    assert "Ход принят, но удалось не всё" in page.text("receipt")
    assert ok(match.post("Аня", text="❄"))["shortfalls"][0] in page.text("receipt")


def test_the_standing_move_is_shown_with_its_description(match):
    assert "пока нет" in page_of(match).text("standing")
    ok(match.post("Аня", attack="Глеб", text=TEXT))
    said = page_of(match).text("standing")
    assert "цель — Глеб" in said and TEXT in said


def test_a_claim_keeps_the_move_and_says_that_it_is_not_sent(match):
    ok(match.rule("announce", announce="enchanted"))
    page = page_of(match).send("move", first="attack:Глеб", text=TEXT, send="claim")
    assert "Принято" in page.text("receipt")
    assert held(page, "first", "text") == ["attack:Глеб", TEXT]
    assert "ещё не отправлен" in page.text("differs") and match.view()["moves"] == {}


@pytest.mark.parametrize(
    "words", ["Лови!", "Слишком длинное описание бесплатной атаки"], ids=["short", "overlong"]
)
def test_a_free_attack_keeps_the_move(match, words):
    ok(match.rule("correct", team="a", free_attacks=1))
    page = page_of(match).send(
        "move", first="none", text=TEXT, free_attack="Глеб", free_text=words, send="free"
    )
    if len(words) > 30:
        page = submit(page, confirmed=re.search(r'name="confirmed" value="([^"]+)"', page.html)[1])
    assert "Бесплатная атака" in page.text("receipt")
    assert held(page, "first", "text") == ["none", TEXT] and match.view()["moves"] == {}


def test_the_move_keeps_the_free_attack(match):
    ok(match.rule("correct", team="a", free_attacks=1))
    page = page_of(match).send("move", first="none", text=TEXT, free_attack="Глеб", free_text="Лови!")
    assert "Ход принят" in page.text("receipt") and not page.text("differs")
    assert held(page, "free_attack", "free_text", "text") == ["Глеб", "Лови!", TEXT]


def test_a_free_attack_that_a_teammate_has_used_gives_its_text_back(match):
    ok(match.rule("correct", team="a", free_attacks=1))
    page = page_of(match)
    ok(match.post("Боря", free_attack="Глеб"))
    page = page.send("move", text=TEXT, free_attack="Глеб", free_text="Лови!", send="free")
    assert page.text("error") and page.text("kept-1") == "Лови!" and held(page, "text") == [TEXT]


def test_a_note_keeps_the_move_and_the_move_keeps_the_note(zlar):
    page = press(page_of(zlar, "Боря"), "note", to1="Ж2", text=TEXT, note="Лечу вверх")
    assert "Лечу вверх" in page.text("note-list") and held(page, "to1", "text") == ["Ж2", TEXT]
    assert page.form("note")["fields"]["note"] == ""
    page = press(page, "seen", note="Прикройте")
    assert held(page, "to1", "text") == ["Ж2", TEXT] and page.form("note")["fields"]["note"] == "Прикройте"
    page = submit(page, note="Прикройте")
    assert "Ход принят" in page.text("receipt") and page.form("note")["fields"]["note"] == "Прикройте"


def test_an_untouched_old_form_does_not_cover_a_newer_move(match):
    ok(match.post("Аня", attack="Глеб", text="Старое"))
    ok(match.rule("announce", announce="enchanted"))
    page = page_of(match)
    ok(match.post("Аня", attack="Женя", text="Новое"))
    assert held(page.send("move", send="claim"), "first", "text") == ["attack:Женя", "Новое"]


def test_a_receipt_is_shown_once_and_only_while_its_move_stands(match):
    address = page_of(match).send("move", first="attack:Глеб").location
    first = match.stack.request("GET", address)
    assert "Ход принят" in first.text
    cookie = cookie_of(first)
    assert "Ход принят" not in match.stack.request("GET", address, headers={"cookie": cookie}).text
    ok(match.post("Аня", dodge=False))
    assert "Ход принят" not in match.stack.request("GET", address).text


def test_back_from_a_question_or_a_claim_does_not_bring_the_moves_receipt_up_again(match):
    ok(match.rule("announce", announce="enchanted"))
    address = page_of(match).send("move", first="attack:Глеб").location
    asked = from_a_browser(match, text=TEXT * 2)
    assert asked.status == 303 and not (asked.cookies or "set-cookie" in asked.headers)
    ok(match.post("Аня", text="❄"))
    assert "Ход принят" not in match.stack.request("GET", address).text


def test_a_route_that_a_ruling_has_made_impossible_is_refused_in_words(zlar):
    page = page_of(zlar, "Боря")
    ok(zlar.rule("correct", players={"Боря": {"cell": "В8"}}))
    assert "В черновике: 1 такт — Ж2" in page.send("move", to1="Ж2").text("error")


def test_a_late_move_says_that_the_earlier_one_counted(match):
    ok(match.post("Аня", attack="Глеб"))
    page = page_of(match)
    match.close_round()
    page = page.send("move", first="attack:Женя", text=TEXT)
    assert "Раунд 1: засчитан ваш прежний ход. Бросок, цель — Глеб" in page.text("missed")
    assert held(page, "round", "first", "text") == ["2", "attack:Женя", TEXT]


def test_a_late_route_is_offered_again_if_it_is_lawful(zlar):
    page = page_of(zlar, "Боря")
    zlar.close_round()
    page = page.send("move", to1="Ж2", to2="Ж1", text=TEXT)
    assert "хода от вас не было" in page.text("missed") and "перенесён в форму" in page.text("missed")
    assert "1 такт — Ж2; 2 такт — Ж1" in page.send("move").text("receipt")


def test_a_late_route_that_is_no_longer_lawful_is_shown_in_words(zlar):
    ok(zlar.post("Боря", tacts=[{"to": "Ж4"}, {"to": "Ж5"}]))
    page = page_of(zlar, "Боря")
    zlar.close_round()
    page = page.send("move", to1="Ж2", to2="Ж1", text=TEXT)
    said = page.text("missed")
    assert "В черновике: 1 такт — Ж2; 2 такт — Ж1" in said and "невозможен" in said
    assert held(page, "to1", "to2", "text") == ["", "", TEXT]


def check(match, nick="Аня", **draft):
    before = match.stored
    answer = match.stack.request("POST", match.links[nick], form={"page_act": "check", **draft}, headers=JSON)
    assert match.stored == before
    return ok(answer)


def test_the_server_knows_which_of_a_drafts_requests_arrived(match):
    draft = {"round": "1", "first": "attack:Глеб", "dodge": "on", "text": "Лови! "}
    assert "arrived" not in check(match, **draft, page_requests="one two")
    sent = ok(match.stack.request("POST", match.links["Аня"], form={**draft, "key": "one"}, headers=JSON))
    match.close_round()
    verdict = check(match, **draft, page_requests="one two")
    assert (verdict["state"], verdict["arrived"], verdict["receipt"]) == ("same", "one", sent["receipt"])
    assert "arrived" not in check(match, "Боря", **draft, page_requests="one")


@pytest.mark.parametrize("phase", ["", "0", "1", "7", "lobby", "1-penalty-1", "../x"])
def test_any_draft_gets_a_verdict(zlar, phase):
    draft = {"round": phase, "to1": "<b>", "height1": "много", "action2": "pass", "text": TEXT}
    assert check(zlar, "Боря", **draft, page_requests="x")["fields"]["text"] == TEXT


def from_a_browser(match, **typed):
    form = page_of(match).form("move")
    headers = {"accept": "text/html,*/*"}
    return match.stack.request("POST", form["action"], form=form["fields"] | typed, headers=headers)


def test_a_browser_can_fetch_a_question_again_until_the_player_has_posted(match):
    address = from_a_browser(match, first="attack:Глеб", text=TEXT * 2).headers["location"]
    page = visit(match.stack, address)
    assert "при лимите 30" in page.text("question") and held(page, "text") == [TEXT * 2]
    assert visit(match.stack, address.replace("returned=", "returned=A")).text("question") is None
    assert (
        visit(match.stack, address.replace(match.tokens["Аня"], match.tokens["Боря"])).text("question")
        is None
    )
    ok(match.post("Аня", attack="Женя", text="Новое"))
    page = visit(match.stack, address)
    assert page.text("question") is None and held(page, "text") == ["Новое"]


def test_a_form_that_is_too_long_for_an_address_comes_back_as_the_answer(match):
    text = " ".join(str(number**3) for number in range(700))
    answer = from_a_browser(match, first="none", text=text)
    assert answer.status == 200 and f"{text}</textarea>" in answer.text


def test_the_teams_note_makes_way_for_a_games_own_field_of_that_name(zlar, monkeypatch):
    monkeypatch.setattr(type(registry.face("zlar")), "fields", ".*")
    page = page_of(zlar, "Боря")
    assert 'name="note"' not in page.html
    page = press(page, "note", note="Поле игры", page_note="Для команды")
    assert "Для команды" in page.text("note-list") and "Поле игры" not in page.text("note-list")


WORDS = "1 такт - Ж2, 2 такт - Ж1"


@pytest.mark.parametrize("is_read", [True, False], ids=["unconfirmed", "never read"])
def test_typed_words_that_missed_the_deadline_do_not_override_the_route_chosen_afterwards(zlar, is_read):
    page = page_of(zlar, "Боря")
    if is_read:
        page = page.send("move", typed=WORDS)
        assert page.text("question")
    zlar.close_round()
    page = page.send("move", typed=WORDS)
    assert WORDS in page.text("missed") and held(page, "to1", "to2", "typed") == ["Ж2", "Ж1", ""]
    assert "Ход принят" in page.send("move", to1="Ж4", to2="Ж5").text("receipt")
    assert zlar.view("Боря")["moves"]["Боря"] == {"tacts": [{"to": "Ж4"}, {"to": "Ж5"}]}


def test_late_words_that_are_doubtful_are_called_so(zlar):
    page = page_of(zlar, "Боря")
    zlar.close_round()
    assert "не наверняка" in page.send("move", typed="1 такт - Ж2, 2 такт - Ж1 или Е2").text("missed")


def test_a_late_route_with_an_unaimed_pass_keeps_its_other_tacts(zlar):
    page = page_of(zlar, "Боря")
    zlar.close_round()
    page = page.send("move", to1="Ж2", action2="pass", to3="Ж1")
    said = page.text("missed")
    assert "2 такт — пас без направления" in said and "остальное перенесено" in said and "None" not in said
    assert held(page, "to1", "action2", "to3") == ["Ж2", "", "Ж1"]


def test_a_late_route_keeps_the_tacts_before_an_impossible_one(zlar):
    page = page_of(zlar, "Боря")
    zlar.close_round()
    page = page.send("move", to1="Ж2", to2="Ж5", to3="Ж6")
    assert "Такт 2" in page.text("missed") and held(page, "to1", "to2", "to3") == ["Ж2", "", ""]


def test_a_check_says_what_stands_now_and_keeps_only_what_was_entered(match):
    page = page_of(match)
    assert "10 января, 12:00" in page.text("as-of")
    ok(match.post("Аня", attack="Женя", text="Новое"))
    match.stack.move_clock(match.stack.clock.now() + 600)
    checked = page.send("move", page_act="keep", first="attack:Глеб", text=TEXT)
    assert "12:10" in checked.text("as-of") and "Новое" in checked.text("standing")
    assert held(checked, "first", "text") == ["attack:Глеб", TEXT] and checked.text("differs")
    assert held(page.send("move", page_act="keep"), "first", "text") == ["attack:Женя", "Новое"]


def test_choosing_ones_own_cell_is_the_same_move_as_hovering(zlar):
    page = page_of(zlar, "Боря")
    page.send("move", to1="Ж3", to2="Ж2")
    assert not page.send("move", page_act="keep", to1="Ж3", to2="Ж2").text("differs")
