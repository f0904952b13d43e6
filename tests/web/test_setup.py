import gzip

import pytest

from roundkeeper.games import registry
from tests.support.forms import visit
from tests.support.matches import Played, ok

TEAMS = {"game": "snowball", "players_a": "1. Аня\n2. Боря", "players_b": "Глеб, Женя"}
FIVE = "{0}1 — ловец\n{0}2 — нападающий (капитан)\n{0}3 — нападающий\n{0}4 — защитник\n{0}5 — защитник"
ZLAR = {"game": "zlar", "players_a": FIVE.format("Эльф "), "players_b": FIVE.format("Гном ")}


def operator(stack, do="hosts"):
    return visit(stack, "/new").send(token=stack.operator_token, do=do)


@pytest.fixture
def form(stack):
    link = ok(stack.request("POST", "/api/hosts", json={}, token=stack.operator_token))["link"]
    return visit(stack, link)


def create(form, **typed):
    return form.send(**typed).send("review")


def stored(stack, created):
    return stack.operator.matches.load(created.private_link().split("/")[-2]).match


def test_two_lists_are_all_that_a_match_needs(stack, form):
    created = create(form, **TEAMS)
    match = stored(stack, created)
    assert match.status == "open"
    assert match.setup == Played(stack).stored.setup
    assert [person.nick for person in match.seats] == ["Аня", "Боря", "Глеб", "Женя"]
    assert "Пульт мастера" in visit(stack, created.private_link()).text()
    assert created.text("letter-4").startswith("Глеб, вы участвуете в матче «Снежки» (команда «Юг»).")
    assert "Глеб, команда «Юг»" in visit(stack, created.private_link("letter-4")).text()
    assert len(created.text("all-links").splitlines()) == 4


def test_every_setting_reaches_the_match(stack, form):
    rules = {
        "zlar-preset": "short",
        "zlar.rounds": " 9 ",
        "zlar.clean_steals": "yes",
        "zlar.goal_chance": "90%, 50; 10",
    }
    options = {"min_text": 30, "wait_minutes": 20, "remind_minutes": 0, "auto_end": "1", "listed": "1"}
    created = create(
        form,
        **ZLAR | rules | options | {"snowball.hp": "oops", "round_minutes": "oops"},
        title=" Кубок ",
        name_a="Эльфы",
        language="en",
        hour="21:30",
        timezone="Asia/Omsk",
    )
    match = stored(stack, created)
    usual = registry.game("zlar").house_rules().model_dump()
    own = {"rounds": 9, "clean_steals": True, "goal_chance": [90, 50, 10]}
    assert match.setup.rules == usual | registry.game("zlar").presets["short"] | own
    setup = match.setup
    assert (setup.title, setup.teams, setup.hour, setup.timezone) == (
        "Кубок",
        {"a": "Эльфы", "b": "East"},
        "21:30",
        "Asia/Omsk",
    )
    assert (setup.min_text, setup.wait_minutes, setup.remind_minutes) == (30, 20, 0)
    assert setup.auto_end and setup.listed
    assert [person.nick for person in match.seats if person.captain] == ["Эльф 2", "Гном 2"]
    assert "(team Эльфы, attacker, captain)" in created.text("letter-3")


def test_a_field_that_is_left_alone_is_the_standard_one(stack, form):
    assert stored(stack, create(form, **ZLAR)).setup.rules == Played(stack, "zlar").stored.setup.rules


def test_a_field_is_drawn_in_the_form(stack, form):
    drawn = form.form()["fields"]["zlar.field"].rstrip().rpartition("\n")[0]
    rules = stored(stack, create(form, **ZLAR, **{"zlar.field": drawn})).setup.rules
    assert len(registry.game("zlar").house_rules(**rules).pitch.cells) == 11 * 7


def test_chat_pace_and_a_zone_that_is_not_listed(stack, form):
    setup = stored(
        stack, create(form, **TEAMS, pace="chat", round_minutes=3, other_zone=" asia/tbilisi")
    ).setup
    assert (setup.pace, setup.round_minutes, setup.timezone) == ("chat", 3, "Asia/Tbilisi")


def test_sign_up_gives_an_invitation_and_the_call_for_players(stack, form):
    created = create(form, game="zlar", start="signup")
    assert stored(stack, created).status == "signup"
    assert f"[url={created.private_link('letter-2-link')}]" in created.text("letter-2")
    assert "Запись на матч" in visit(stack, created.private_link("letter-2")).text()


def test_a_misspelt_rule_is_not_taken_for_one_left_empty(form):
    form.form()["fields"]["snowball.hit_points"] = "5"
    assert "snowball.hit_points" in form.send(**TEAMS).text("error")


def test_a_double_tap_makes_one_match(form):
    review = form.send(**TEAMS)
    assert review.send().text("letter-2") == review.send().text("letter-2")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"players_b": ""}, "Впишите игроков в обе команды"),
        ({"players_b": "Глеб\n" * 1000}, "не больше 5000"),
        ({"snowball.hp": "0"}, "Правило «Здоровье в начале»"),
        ({"snowball.hp": "много"}, "«много» — не целое число"),
        ({"wait_minutes": "9999"}, "Поле «Ждать мастера, минут»: нужно не больше 720"),
        ({"title": "я" * 201}, "Поле «Название матча»"),
        ({"hour": "25:00"}, "«25:00» — не время суток"),
        ({"other_zone": "Марс"}, "Часового пояса «Марс» нет"),
        ({"name_a": "south"}, "разные названия"),
        (ZLAR | {"zlar.field": "...\n.."}, "Поле"),
        (ZLAR | {"zlar.goal_chance": "0.5"}, "«0.5» — не целое число"),
    ],
)
def test_a_mistake_is_named_and_all_that_was_typed_comes_back(form, mistake, cause):
    typed = TEAMS | {"title": "Кубок <b>", "listed": "1", "zlar-preset": "goals", "language": "en"} | mistake
    back = form.send(**typed)
    assert back.status == 422
    assert cause in back.text("error")
    kept = {name: value.replace("\r", "") for name, value in back.form()["fields"].items()}
    assert kept | {"key": ""} == form.form()["fields"] | typed | {"key": ""}


def test_the_teams_are_shown_and_edited_before_anything_starts(stack, form):
    pasted = "Команда Пингвины\n1. Аня\n2. Боря и Вика\n3. свободно\nЗапасные\nЕва"
    review = form.send(**TEAMS | {"players_a": pasted, "title": "Кубок", "listed": "1"})
    stack.drain()
    assert "Кубок" not in visit(stack, "/").text()
    assert "«Команда Пингвины», «3. свободно»" in review.text("left-out-a")
    assert "верно ли прочитано «Боря и Вика»" in review.text("team-a")
    edits = {"nick-a2": "Боря", "nick-a4": "Вика", "nick-a1": " ", "bot-b2": "1"}
    match = stored(stack, review.send(**edits))
    assert (match.setup.title, match.setup.teams["a"]) == ("Кубок", "Пингвины")
    assert [person.nick for person in match.seats] == ["Боря", "Вика", "Глеб", "Женя"]
    assert [person.nick for person in match.reserve] == ["Ева"]
    assert match.seats[3].bot


def test_going_back_from_the_review_keeps_the_settings_and_the_edits(stack, form):
    review = form.send(**ZLAR, title="Кубок", **{"zlar.rounds": "9"})
    back = review.send(**{"nick-a1": "Раз, два", "name_b": "Гномы", "back": "1"})
    match = stored(stack, create(back))
    assert (match.setup.title, match.setup.teams["b"], match.setup.rules["rounds"]) == ("Кубок", "Гномы", 9)
    assert (match.seats[0].nick, match.seats[0].role, match.seats[1].captain) == ("Раз, два", "seeker", True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (TEAMS | {"players_b": "Глеб"}, "поровну игроков, а сейчас 2 и 1"),
        (TEAMS | {"players_b": "Глеб, АНЯ"}, "легко спутать"),
        (ZLAR | {"players_b": FIVE.format("Гном ") + "\nЗоя"}, "игроков: 6, а мест 5"),
        (ZLAR | {"players_b": "Глеб — ловец\nЗоя"}, "Не указана роль: Зоя. В команде «"),
        (ZLAR | {"players_b": "Глеб — ловец\nЗоя — ловец"}, "Сейчас: ловец × 2, нападающий × 0,"),
    ],
)
def test_teams_that_cannot_play_come_back_in_the_review(form, typed, cause):
    assert form.send(**TEAMS).text("obstacle") is None
    review = form.send(**typed)
    assert cause in review.text("obstacle")
    back = review.send()
    assert back.status == 422
    assert cause in back.text("error")
    assert back.form()["fields"] | {"key": ""} == review.form()["fields"] | {"key": ""}


def test_a_forum_match_folds_the_players_links_away(stack, form):
    created = create(form, **TEAMS, moves="forum")
    assert stored(stack, created).setup.moves == "forum"
    assert created.private_link("letter-2") in created.text("spare-links")
    assert created.private_link() not in created.text("spare-links")
    assert create(form, **TEAMS).text("spare-links") is None


def test_the_operator_creates_a_match_with_their_token_in_no_address(stack):
    form = operator(stack, "new")
    back = form.send(game="snowball", players_a="Аня")
    created = create(back, players_b="Глеб")
    assert stored(stack, created).status == "open"
    for page in (form, back, operator(stack)):
        assert all(stack.operator_token not in link for link in [*page.links, page.form()["action"]])
    assert stack.operator_token not in created.html
    assert visit(stack, f"/new/{stack.operator_token}").status == 403


def test_a_wrong_token_gets_nothing_and_is_not_shown_back(stack):
    back = visit(stack, "/new").send(token="not the token at all", do="new")
    assert back.status == 403
    assert "не подходит" in back.text("error")
    assert "not the token" not in back.html


def test_an_organisers_link_is_made_listed_and_revoked(stack):
    page = operator(stack)
    made = page.send("add_host", name="Ольга")
    link = made.private_link("letter")
    assert page.send("add_host", name="Ольга").text("hosts").count("Отозвать") == 1
    assert visit(stack, "/new").send(token=f" {link}?lang=en ", do="new").has_form("new")
    asked = made.send("hosts")
    assert "«Ольга»" in asked.text("question")
    assert visit(stack, link).status == 200
    assert asked.send("question").text("done") == asked.send("question").text("done") == "Ссылка отозвана."
    assert visit(stack, link).status == 401


def test_the_operator_replaces_a_lost_console_link(stack):
    played = Played(stack, title="Кубок")
    assert "Такого матча нет" in operator(stack).send("rescue", match="что-то не то").text("error")
    asked = operator(stack).send("rescue", match=played.created["url"])
    assert "«Кубок»" in asked.text("question")
    assert visit(stack, played.console).status == 200
    assert visit(stack, asked.send("question").private_link("letter")).status == 200
    assert visit(stack, played.console).status == 401


def test_the_pages_are_light(form):
    for page in (form, form.send(**ZLAR), create(form, **ZLAR)):
        assert len(gzip.compress(page.html.encode())) <= 14_000
