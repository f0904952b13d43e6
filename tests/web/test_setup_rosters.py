from dataclasses import replace

import pytest

from roundkeeper.games import registry
from roundkeeper.web.pages.setup.rosters import Member, read_roster, read_rosters, write_roster
from roundkeeper.words import LANGUAGES, Words

LINE_UP = [("Аня", "seeker"), ("Боря", "attacker"), ("Вика", "attacker"), ("Дед Мороз", "defender")]


def nicks(text, game="snowball"):
    return [member.nick for member in read_roster(text, game).members]


@pytest.mark.parametrize(
    "text",
    [
        "Аня\nБоря\nДед Мороз",
        "\ufeff  Аня \r\n\r\nБоря\r\nДед\u00a0 Мороз\r\n",
        "Аня, Боря, Дед Мороз",
        "Аня,Боря;Дед Мороз.",
        "Аня,\nБоря,\nДед Мороз",
        "Аня, Боря\nДед Мороз",
        "1. Аня\n2. Боря\n3. Дед Мороз",
        "1) Аня;\n2) Боря;\n3) Дед Мороз",
        "1) Аня;\n2) Боря;\n3) Дед Мороз.",
        "1.Аня\n2.Боря\n3.Дед Мороз",
        "6 Аня\n7 Боря\n8 Дед Мороз",
        "1\tАня\n2\tБоря\n3\tДед Мороз",
        "№1 - Аня\n№2 - Боря\n№3 - Дед Мороз",
        "1. Аня\n1. Боря\n5. Дед Мороз",
        "1. Аня\n2.Боря\n3. Дед Мороз",
        "1. Аня\n2 Боря\n3) Дед Мороз",
        "1.Аня\n2. Боря\n3 Дед Мороз",
        "Аня (капитан)\n- Аня\n- Боря\n- Дед Мороз",
        "1. Аня 2. Боря 3. Дед Мороз",
        "1. Аня, 2. Боря, 3. Дед Мороз",
        "1. Аня\n2. Боря\n3. Дед Мороз\n4.\n5. ",
        "- Аня\n— Боря\n• Дед Мороз",
        "-Аня\n-Боря\n-Дед Мороз",
        "@Аня\n@Боря\n@Дед Мороз",
        "@Аня, @Боря, @Дед Мороз",
        "[list=1][*][b]Аня[/b][*][color=#f00]Боря[/color][*]Дед Мороз[/list]",
        "Команда Севера:\n1. Аня\n2. Боря\n3. Дед Мороз",
        "Аня (капитан)\nБоря\n«Дед Мороз»",
        "Аня — КАПИТАН\nБоря\nДед Мороз",
        "Аня, капитан\nБоря\nДед Мороз",
        "Капитан: Аня\nБоря\nДед Мороз",
        "Капитан: Аня\n1. Аня\n2. Боря\n3. Дед Мороз",
        "Команда Пингвины\n1. Аня\n2. Боря\n3. Дед Мороз",
        "Команда Пингвины\nАня\nБоря\nДед Мороз",
        "Пингвины\nосновной состав, зима\n\n• Аня\n• Боря\n• Дед Мороз",
        "Пингвины\n1 Аня\n2 Боря\n3 Дед Мороз",
        "Пингвины\n🐧Аня\n🐧Боря\n🐧Дед Мороз",
        "1. Аня\n2. Боря\n3. свободно\n4. Дед Мороз\n5. (место свободно)\n6. ???\n7. —",
        "1️⃣ Аня\n2️⃣Боря\n🔟 Дед Мороз",
        "① Аня\n② Боря\n③ Дед Мороз",
        "✅ Аня\n✔️Боря\n❌ Вика\n✅ Дед Мороз",
        "1. ✅ Аня\n2. Боря ✅\n3. Дед Мороз",
        "🔴 Аня\n🔵 Боря\n❄️ Дед Мороз",
        "[id123|Аня], @id45 (Боря), [club6|Дед Мороз]",
        "Аня\n@Боря\nДед Мороз",
        "Аня\n[s]Вика[/s]\nБоря\n~~Ева~~\nДед Мороз",
    ],
)
def test_a_list_is_read_however_it_is_laid_out(text):
    assert nicks(text) == ["Аня", "Боря", "Дед Мороз"]
    assert not any(member.doubt for member in read_roster(text, "snowball").members)


@pytest.mark.parametrize(
    "nick",
    [
        *(
            "50 Cent",
            "007",
            "2.0",
            "-=Лорд=-",
            "*Звёздочка*",
            "Анна-Мария",
            "Капитан Немо",
            "Злой Бот",
            "Бот",
        ),
        *("Аня (Анна)", "[ЛЕД]Йети", "Том и Джерри", "❄️Снежинка❄️", "Mr. X", "К", "Тёмный Ловец"),
    ],
)
def test_a_nick_that_looks_like_layout_is_kept(nick):
    assert nicks(f"Аня\n{nick}\nБоря") == ["Аня", nick, "Боря"]
    assert nicks(f"1. Аня\n2. {nick}\n3. Боря") == ["Аня", nick, "Боря"]


def test_quotation_marks_keep_any_nick_whole():
    assert nicks('«Раз, два», "Он — не я", “1. Первый”') == ["Раз, два", "Он — не я", "1. Первый"]
    assert nicks("«Тёмный Ловец»", "zlar") == ["Тёмный Ловец"]


@pytest.mark.parametrize(
    "text",
    [
        "Аня — ловец\nБоря - нападающий\nВика: Нападающий\nДед Мороз (защитник)",
        "1. Аня – seeker\n2. Боря [attacker]\n3. Вика\tATTACKER\n4. Дед Мороз | defender",
        "Аня (ловец), Боря (нападающий), Вика (нападающий), Дед Мороз (защитник).",
        "Аня, ловец\nБоря, нападающий\nВика, нападающий\nДед Мороз, защитник",
        "Аня, ловец; Боря, нападающий; Вика, нападающий; Дед Мороз, защитник",
        "Аня ловец\nБоря Нападающий\nВика нападающий\nДед Мороз защитник",
        "Аня-ловец\nБоря -нападающий\nВика- нападающий\nДед Мороз—защитник",
        "Аня — ловец\nБоря - нап.\nВика (нападающая)\nДед Мороз — защита",
        "Ловец: Аня\nНападение: Боря, Вика\nЗащитница: Дед Мороз",
        "Ловец: Аня\nНападающие: Боря, Вика\nЗащитник — Дед Мороз",
        "Ловец\nАня\nНападающие\nБоря\nВика\nЗащитник\nДед Мороз",
        "Seeker:\nАня\nAttackers:\n- Боря\n- Вика\nDefenders:\nДед Мороз",
        "Ловец:\n1. Аня\nНападающие:\n1. Боря\n2. Вика\nЗащитники:\n1. Дед Мороз",
    ],
)
def test_roles_are_read_in_either_language(text):
    assert [(member.nick, member.role) for member in read_roster(text, "zlar").members] == LINE_UP


@pytest.mark.parametrize(
    "line",
    [
        "Тёмный Ловец — защитник, капитан",
        "Тёмный Ловец (защитник, капитан)",
        "Тёмный Ловец (к) — защитник",
        "Тёмный Ловец — защитник (captain)",
        "Тёмный Ловец - капитан и защитник",
        "Тёмный Ловец, капитан, защитник",
    ],
)
def test_a_captain_and_a_bot_are_marked(line):
    assert read_roster(f"{line}\nВинтик (бот)", "zlar").members == [
        Member("Тёмный Ловец", "defender", {"captain"}),
        Member("Винтик", None, {"bot"}),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1. Аня\nЗапасные\n1. Боря",
        "1. Аня\nЗапасные игроки:\nБоря",
        "Аня\nВ запасе: Боря",
        "Аня\nБоря (запасной)",
        "Аня\nБоря — в запасе",
        "- Аня\nReserves\n- Боря",
    ],
)
def test_reserves_are_told_from_the_team(text):
    assert read_roster(text, "snowball").members == [Member("Аня"), Member("Боря", marks={"reserve"})]


def test_a_heading_names_the_team_and_what_is_left_out_is_kept_to_be_shown():
    roster = read_roster("Команда «Пингвины»:\n1. Аня\n2. [s]Боря[/s]\n3. свободно", "snowball")
    assert roster.name == "Пингвины"
    assert roster.left_out == ["Команда «Пингвины»:", "2. [s]Боря[/s]", "3. свободно"]


@pytest.mark.parametrize(
    ("game", "text", "quoted"),
    [
        ("snowball", "Аня Боря Вика", "Аня Боря Вика"),
        ("snowball", "Аня, Боря и Вика", "Боря и Вика"),
        ("snowball", "Аня, Бот, Вика", "Аня, Бот, Вика"),
        ("snowball", "Аня\nБоря — не сможет", "Боря — не сможет"),
        ("snowball", "Север: Аня, Боря", "Север: Аня"),
        ("snowball", "1. Аня\n50 Cent", "50 Cent"),
        ("snowball", "2.Боря\n- Вика\n- Ева", "2.Боря"),
        ("snowball", "2 Дима\n• Вика\n• Ева", "2 Дима"),
        ("snowball", "Аня (капитан)\n- Вика\n- Ева", "Аня (капитан)"),
        ("snowball", "- Аня\nБоря\n- Вика", "Боря"),
        ("snowball", "Аня\nКоманда 2:\nВика", "Команда 2: Вика"),
        ("snowball", "1. Аня\n2. Боря\nждём ещё", "ждём ещё"),
        ("snowball", "Аня\n🔥 Боря\nВика", "🔥 Боря"),
        ("zlar", "Аня — вратарь", "Аня — вратарь"),
        ("zlar", "Аня (вратарь)", "Аня (вратарь)"),
        ("zlar", "Аня — ловец, защитник", "Аня"),
        ("zlar", "Тёмный Ловец\nБоря — защитник", "Тёмный Ловец"),
        ("zlar", "ловец, Аня", "ловец"),
    ],
)
def test_what_is_ambiguous_is_marked_as_doubtful(game, text, quoted):
    assert [member.doubt for member in read_roster(text, game).members if member.doubt] == [quoted]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_list_that_is_written_back_reads_the_same(language):
    odd = ["Раз, два", "свободно", "Он — не я", "@home", "Тёмный Ловец", "«Х»", "Запас", "-=Лорд=-", "7 гном"]
    members = [Member(nick) for nick in odd] + [Member("Аня", "seeker", {"captain", "bot", "reserve"})]
    members[0].names, members[-1].names = ["Раз"], ["Анюта", "Ань, а Ань", "Нюра (мл.)"]
    written = write_roster(members, "zlar", Words(language, registry.folder("zlar")))
    read = read_roster(written, "zlar").members
    assert [replace(one, doubt="") for one in read] == members


def test_a_bare_line_above_a_list_is_left_out_only_as_unsure():
    roster = read_roster("Аня\n- Боря\n- Вика", "snowball")
    assert ([member.nick for member in roster.members], roster.unsure) == (["Боря", "Вика"], ["Аня"])


def test_a_heading_ends_the_reserve_and_a_teams_heading_begins_the_next_team():
    text = "Команда 1:\n1. Аня\nЗапасные:\nБоря\nКоманда 2:\n1. Вика\nЗапас:\nЕва\nОснова:\n2. Зоя"
    assert [(one.name, one.members) for one in read_rosters(text, "snowball")] == [
        ("Команда 1", [Member("Аня"), Member("Боря", marks={"reserve"})]),
        ("Команда 2", [Member("Вика"), Member("Ева", marks={"reserve"}), Member("Зоя")]),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Аня (также: Анюта, Нюра) — ловец",
        "1. Аня — ловец (она же Анюта;  Нюра)",
        "Аня (AKA Анюта, «Нюра») (seeker)",
    ],
)
def test_other_names_are_read(line):
    assert read_roster(line, "zlar").members == [Member("Аня", "seeker", names=["Анюта", "Нюра"])]


def test_one_teams_numbered_list_casts_no_doubt_on_anothers_plain_one():
    first, second = read_rosters(
        "Команда Львы\n1. Аня\n2. Боря\nпока всё\nКоманда Змеи\nГлеб\nДаша", "snowball"
    )
    assert [one.nick for one in (*first.members, *second.members) if one.doubt] == ["пока всё"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Первая команда", "Вторая команда"),
        ("Команда 1:", "ВТОРАЯ КОМАНДА:"),
        ("1 команда:", "2 команда:"),
        ("1-я команда", "2-я команда"),
        ("First team", "2nd team:"),
    ],
)
def test_a_team_that_is_headed_by_its_number_ends_the_reserve_and_begins_the_next(first, second):
    text = f"{first}\nАня\nзапасные\nБоря\n{second}\nВика"
    assert [(roster.name, roster.members) for roster in read_rosters(text, "snowball")] == [
        (first.rstrip(":"), [Member("Аня"), Member("Боря", marks={"reserve"})]),
        (second.rstrip(":"), [Member("Вика")]),
    ]
    assert read_roster(text, "snowball").members[-1].doubt


@pytest.mark.parametrize("heading", ["Основа", "Основной состав", "В основе:", "Starting line-up", "Основа:"])
def test_the_line_up_may_follow_the_reserve(heading):
    (roster,) = read_rosters(f"Состав:\nЗапасные\nБоря\n{heading}\nАня", "snowball", by_colons=True)
    assert roster.members == [Member("Боря", marks={"reserve"}), Member("Аня")]
