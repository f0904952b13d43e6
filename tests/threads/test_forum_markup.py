"""What a forum itself puts into and around a post: accounts, masks, rolls, added words and zones."""

from pathlib import Path

import pytest

from roundkeeper.threads import dice_tags, engines, pasting
from roundkeeper.threads.dates import Calendar
from tests.support import forum
from tests.support.forum import Said, moscow

CALENDAR = Calendar(moscow("2027-01-10 22:50"))
NOON = moscow("2027-01-10 12:00")
LAYOUTS = [forum.mybb_text, forum.mybb_html, forum.phpbb_text, forum.phpbb_html]


def read(text):
    return pasting.read(text, CALENDAR).posts


def at(clock):
    return moscow(f"2027-01-10 {clock}").timestamp()


def from_api(message, **fields):
    row = {"id": "7", "username": "Аня", "posted": f"{at('12:00'):.0f}", "message": message}
    return engines.mybb_post(row | fields, CALENDAR)


def phpbb_post(author, time="10 янв 2027, 12:00", more=""):
    heading = f'<p class="author">{author} » {time}</p>'
    return f'<div id="p9" class="post">{heading}<div class="content">Бегу</div>{more}</div>'


def test_a_page_as_narrow_as_a_phone_gives_its_posts():
    posts = read((Path(__file__).with_name("reported") / "phpbb-phone.txt").read_text(encoding="utf-8"))
    assert [(post.author, post.text, post.flaws) for post in posts] == [
        ("Мастер", "Раунд 1 открыт. Пишите ходы.", []),
        ("Аня", "Леплю снежок и кидаю в Глеба! :)\nЗащищаю Веру всегда!\nСевер — сила", ["signature"]),
        ("Глеб", "Ах так! Кидаю снежок в Аню ❄️", []),
        ("Вера", "Передумала.\nЗащищаю Аню.", []),
        ("Мастер", "Жду остальных.\n\n\nкидаю в Аню", ["signature"]),
    ]
    assert posts[3].posted == posts[3].edited == moscow("2026-12-29 06:12").timestamp()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "text",
    [
        "[nick]Анна[/nick][status]гроза[/status] [rank]кидаю в Дашу[/rank]Бегу",
        "[indent] Бегу[SGN]Кидаю [b]в Дашу[/b][/SGN]",
        "[mask][nic]Анна[/nic]что угодно[/mask][float=left]Бегу[/float][hideprofile]",
    ],
)
def test_masks_and_layout_are_no_part_of_a_post(layout, text):
    (post,) = read(layout([Said("Аня", NOON, text)]))
    assert (post.text, post.former_text, post.is_masked, post.flaws) == ("Бегу", text, False, [])


@pytest.mark.parametrize(
    "text", ["[Ход: в Глеба]", "[nick] без конца", "[ooc]ушла[/ooc]", "[dice]d6 = 4[/dice]"]
)
def test_other_brackets_stay(text):
    assert (from_api(text).text, from_api(text).former_text) == (text, None)


def test_a_mask_that_ends_each_post_is_no_signature():
    posts = read(forum.mybb_text([Said("Аня", NOON, f"{text}\n[nick]Анна[/nick]") for text in "АБ"]))
    assert [(post.text, post.flaws) for post in posts] == [("А", []), ("Б", [])]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("note", "clock"),
    [
        ("Добавлено (10.01.2027, 22:40)\n-----------\n", "22:40"),
        ("Добавлено спустя 1 час 5 минут 3 секунды:\n", "13:05:03"),
        ("Добавлено через 2 минуты: ", "12:02"),
        ("--[добавлено спустя 7 мин]--\n", "12:07"),
        ("Добавлено: Сегодня 18:02\n", "18:02"),
        ("Добавлено позже:\n", None),
    ],
)
def test_added_words_are_timed_by_their_note(layout, note, clock):
    (post,) = read(layout([Said("Аня", NOON, f"Бегу.\n\n{note}Кидаю.")]))
    assert (post.text, post.is_edited, post.edited) == ("Бегу.\nКидаю.", True, clock and at(clock))
    assert [(part.text, part.at) for part in post.added] == [("Кидаю.", clock and at(clock))]
    assert (post.before(at("12:01")).text, post.before(at("12:01")).is_edited) == ("Бегу.", False)


def test_each_note_counts_from_the_one_before_and_prose_is_no_note():
    post = from_api("А<br>Добавлено спустя 1 час:<br>Добавлено снега<br>Добавлено спустя 2 часа:<br>В")
    assert [(part.text, part.at) for part in post.added] == [
        ("Добавлено снега", at("13:00")),
        ("В", at("15:00")),
    ]


BOX = '<div class="quote-box">{}<blockquote><p>{}</p><p>Результат броска: <b>5</b></p></blockquote></div>'


@pytest.mark.parametrize(
    ("box", "text", "flaws"),
    [
        (BOX.format("", "Игрок кинул 1 куб с 6 гранями"), "Кидаю\nd6 = 5\nвот", []),
        (
            BOX.format("", "Аня бросила 1 куб с 6 гранями, моделируя событие: Глеб"),
            "Кидаю\nГлеб: d6 = 5\nвот",
            [],
        ),
        (BOX.format("", "2d6"), "Кидаю\n2d6\nРезультат броска: 5\nвот", []),
        (BOX.format("<cite>Боря написал(а):</cite>", "Игрок кинул 1 куб с 6 гранями"), "Кидаю\nвот", []),
        (BOX.format("", "Чьи-то слова"), "Кидаю\nвот", ["quote"]),
    ],
)
def test_a_roll_in_a_box_is_the_authors_unless_it_is_quoted(box, text, flaws):
    post = from_api(f"Кидаю{box}вот")
    assert (post.text, post.flaws, post.former_text or post.text) == (text, flaws, "Кидаю\nвот")


def test_a_tag_is_shown_once_its_multiplier_is_known():
    text = "Кидаю [dice=5965-1:6:0:в Глеба] и бегу[dice=2386-1:4]"
    assert dice_tags.multiplier_of(text, [(6, 5)]) == 1193
    assert dice_tags.multiplier_of(text, [(6, 4)]) is None
    assert dice_tags.shown(text, 1193) == "Кидаю \nв Глеба: d6 = 5\n и бегу\nd4 = 2"
    assert dice_tags.shown(text, None) == dice_tags.shown(text, 1936) == text
    assert dice_tags.shown("[dice=7744-16]", 1936) == "d6 = 4"


def test_italics_are_kept_apart():
    post = from_api(
        'Б8 <span style="font-style: italic">Лечу <i>вверх</i></span> <em class="bbuline">план</em>'
    )
    assert post.italics == ["Лечу вверх"]


def test_the_api_gives_numbers_and_the_exact_time_of_an_edit():
    note = '<p class="lastedit">Отредактировано Аня (Сегодня 10:00)</p>'
    post = from_api(f"Бегу{note}", user_id="12", edited=f"{at('13:00'):.0f}")
    assert (post.id, post.user_id, post.is_guest, post.edited) == ("7", "12", False, at("13:00"))
    guest = from_api("Бегу", user_id="1", edited="0")
    assert (guest.user_id, guest.is_guest, guest.is_edited) == ("", True, False)


MYBB_POST = (
    '<div id="p9" class="post" data-posted="1799571600" {}><div class="post-author {}">'
    '<li class="pa-author">{}</li>'
    '</div><div class="post-content"><li class="pa-author"><a href="/profile.php?id=5">Я</a></li></div></div>'
)


@pytest.mark.parametrize(
    ("page", "account"),
    [
        (
            phpbb_post('<a class="username" href="./memberlist.php?mode=viewprofile&amp;u=58">Аня</a>'),
            ("58", 0, 0),
        ),
        (phpbb_post('<span class="username">Аня</span>'), ("", 1, 0)),
        (
            phpbb_post('<span class="username">Аня</span>', more='<dd class="profile-posts">4</dd>'),
            ("", 0, 0),
        ),
        (MYBB_POST.format("", "", '<a href="/profile.php?id=4">Аня</a>'), ("4", 0, 0)),
        (MYBB_POST.format('data-user-id="4"', "hv-mask", "<a>Аня</a>"), ("4", 0, 1)),
        (MYBB_POST.format('data-user-id="1"', "", "<a>Аня</a>"), ("", 1, 0)),
        (MYBB_POST.format("", "", "<a>Аня</a>"), ("", 0, 0)),
    ],
)
def test_a_page_tells_the_authors_account(page, account):
    (post,) = read(page)
    assert (post.id, post.author, (post.user_id, post.is_guest, post.is_masked)) == ("9", "Аня", account)


@pytest.mark.parametrize(
    ("time", "edit", "foot"),
    [
        (
            '<time datetime="2027-01-10T09:00:00+00:00">Вс янв 10, 2027 9:00 am</time>',
            "Вс янв 10, 2027 7:30 pm",
            "",
        ),
        ('<time datetime="2027-01-10T09:00:00+00:00">Вчера, 16:00</time>', "Сегодня, 02:30", ""),
        ("10 янв 2027, 04:00", "10 янв 2027, 14:30", "All times are <span>UTC-05:00</span>"),
    ],
)
def test_the_note_of_an_edit_is_in_the_boards_zone(time, edit, foot):
    note = f'<div class="notice">Последний раз редактировалось Аня {edit}, всего редактировалось 1 раз.</div>'
    (post,) = read(phpbb_post('<a class="username">Аня</a>', time, note) + f'<ul id="nav-footer">{foot}</ul>')
    assert (post.posted, post.edited) == (at("12:00"), at("22:30"))


@pytest.mark.parametrize(
    ("copied", "pasted", "flaws"),
    [
        ("12 15:00", "12 15:05", []),
        ("13 15:00", "13 15:05", ["other_day"]),
        ("12 15:00", "13 09:00", ["other_day"]),
    ],
)
def test_today_is_not_moved_to_a_day_that_the_page_writes_in_full(copied, pasted, flaws):
    today = moscow(f"2027-01-{copied}")
    text = forum.mybb_text([Said("Аня", NOON, "Бегу"), Said("Боря", today, "Кидаю")], today)
    thread = pasting.read_for_round(text, Calendar(moscow(f"2027-01-{pasted}")), at("00:00"), at("22:00"))
    assert [(post.posted, post.flaws) for post in thread.posts] == [
        (at("12:00"), []),
        (today.timestamp(), flaws),
    ]
