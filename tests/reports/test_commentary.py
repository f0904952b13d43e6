"""The commentary: what it claims, how it words that, and how it chooses."""

import re
import tomllib
from functools import cache
from itertools import pairwise
from string import Formatter

import pytest

from roundkeeper.games import registry
from roundkeeper.games.highlights import Highlight, names
from roundkeeper.reports.commentary import Commentary
from roundkeeper.reports.declension import CASES, declined
from roundkeeper.reports.phrasing import Phrasing
from roundkeeper.words import LANGUAGES, Words
from tests.games.zlar.arena import Arena, player
from tests.reports import claims
from tests.reports.phases import NICKS, TEAMS, reports

GAMES = ("snowball", "zlar")
MATCHES = {"snowball": 40, "zlar": 30}
EVERYONE = [*NICKS["a"], *NICKS["b"]]
FORMS = {
    "Аня": "Ан(я|и|е|ю|ей)",
    "Глеб": "Глеб(а|у|ом)?",
    "Лев": "Лев|Льв(а|у|ом)",
    "Владимир": "Владимир(а|у|ом)?",
    "Лиса": "Лис(а|ы|е|у|ой)",
}
"""Any other nick has to stand as it is."""
NUMERALS = {
    "ru": "два|двух|дважды три|трёх|трижды четыре|четырёх пять|пяти шесть|шести"
    " семь|семи восемь|восьми девять десять",
    "en": "two|twice three four five six seven eight nine ten",
}


@cache
def played(game):
    face = registry.face(game)
    found = (report for seed in range(MATCHES[game]) for report in reports(game, seed))
    return [(report, face.highlights(report)) for report in found]


def words(game, language="ru"):
    return Words(language, registry.folder(game))


def entries(game, file):
    return tomllib.loads((registry.folder(game) / "words" / f"{file}.toml").read_text())


def names_in(sentence):
    found = {one for one in EVERYONE if re.search(rf"(?<!\w)({FORMS.get(one, one)})(?!\w)", sentence)}
    return found | {name for name in TEAMS.values() if name in sentence}


def numbers_in(sentence, language):
    numerals = enumerate(NUMERALS[language].split(), 2)
    spelled = {number for number, forms in numerals if re.search(rf"\b({forms})\b", sentence.lower())}
    return spelled | set(map(int, re.findall(r"(?<![А-Я\d])\d+", sentence)))


@pytest.mark.parametrize("game", GAMES)
def test_every_highlight_follows_from_the_events(game):
    for report, highlights in played(game):
        for one in highlights:
            assert claims.holds(game, one, report), (one, report.events)
    seen = {one.kind for _, highlights in played(game) for one in highlights}
    assert len(seen) > 0.85 * len(entries(game, "commentary"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_sentence_has_only_the_names_and_numbers_of_its_highlight(game, language):
    w = words(game, language)
    phrasing, by_kind = Phrasing(w, EVERYONE), {}
    for _, highlights in played(game):
        for one in highlights:
            by_kind.setdefault(one.kind, []).append(one.facts)
    for kind, found in by_kind.items():
        keys = [key for key in (f"commentary.{kind}", f"headline.{kind}") if w.has(key)]
        for facts, line in ((facts, line) for facts in found[:8] for key in keys for line in w.lines(key)):
            sentence = phrasing.fill(line, facts) or ""
            values = [one for fact in facts.values() for one in (fact if isinstance(fact, list) else [fact])]
            assert names_in(sentence) <= set(values), sentence
            assert numbers_in(sentence, language) <= set(values), sentence
            assert set(re.findall(r"[А-Я]\d+", sentence)) <= set(values), sentence
            sentence.encode("cp1251")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_phase_has_a_headline_and_three_to_eight_sentences_and_every_player_their_lines(game, language):
    face, w = registry.face(game), words(game, language)
    for report, highlights in played(game)[::3]:
        commentary = Commentary(highlights, w, EVERYONE, "match", report.round)
        sentences = [sentence for _, sentence in commentary.told]
        assert commentary.headline and 3 <= len(set(sentences)) == len(sentences) <= 8, sentences
        assert all(re.fullmatch(r"[^.!?]+[.!]", sentence) for sentence in sentences), sentences
        assert max(highlights, key=lambda one: one.weight) in [one for one, _ in commentary.told]
        for nick in report.after.players:
            assert 1 <= len(face.outcome(report, nick, w)) <= 3


@pytest.mark.parametrize("game", GAMES)
def test_any_nick_has_three_ways_to_be_told_of_and_no_headline_needs_the_dictionary(game):
    def is_plain(line):
        return not any(form in CASES for _, _, form, _ in Formatter().parse(line))

    for kind, entry in entries(game, "commentary").items():
        assert all(sum(map(is_plain, text.splitlines())) >= 3 for text in entry.values()), kind
    for kind, entry in entries(game, "headline").items():
        assert kind in entries(game, "commentary") and all(map(is_plain, entry.values()))


def test_the_same_round_ten_times_over_does_not_sound_alike():
    facts = {"player": "neo", "target": "Snow_Queen", "damage": 5, "hp": 15}
    standing = {"team": "Змеи", "rivals": "Совы", "ours": 30, "theirs": 20, "gap": 10}
    highlights = [Highlight("big_hit", 40, facts), Highlight("gap_shrinks", 21, standing)]
    rounds = [Commentary(highlights, words("snowball"), [], "match", number) for number in range(1, 11)]
    assert len({(one.headline, one.text) for one in rounds}) == 10
    assert all(one.told[0] != two.told[0] for one, two in pairwise(rounds))


@pytest.mark.parametrize("language", LANGUAGES)
def test_two_of_a_kind_are_worded_unlike_each_other_and_seldom_like_the_round_before(language):
    facts = {"player": "neo", "target": "Snow_Queen", "damage": 1, "hp": 15}
    twice, w = [Highlight("graze", 22, facts)] * 2, words("snowball", language)
    rounds = [{text for _, text in Commentary(twice, w, [], "match", n).told} for n in range(1, 13)]
    assert all(len(one) == 2 for one in rounds)
    assert sum(len(one & two) for one, two in pairwise(rounds)) <= 2


def test_a_player_does_nothing_more_once_the_commentary_has_knocked_them_out():
    lone_falls = 0
    for _, highlights in played("snowball"):
        falls = [one for one in highlights if re.search("knockout|falls", one.kind)]
        if len(falls) == 1 and falls[0].kind.startswith("knockout"):
            lone_falls += 1
            later = highlights[highlights.index(falls[0]) + 1 :]
            acting = (one for one in later if not one.kind.startswith(("absent", "freezing")))
            assert not any(falls[0].facts["target"] in names(one) for one in acting), highlights
    assert lone_falls > 30


def test_misses_are_counted_once_a_round():
    for _, highlights in played("snowball"):
        assert not {"team_miss", "many_misses"} <= {one.kind for one in highlights}


def test_a_return_to_the_field_opens_the_commentary_only_if_the_player_then_does_something():
    opening = [own for _, own in played("zlar") if own and own[0].kind.startswith("back")]
    assert opening and all(any(names(back) & names(one) for one in rest) for back, *rest in opening)


@pytest.mark.parametrize("language", LANGUAGES)
def test_when_both_seekers_catch_the_zlar_the_lot_is_told_and_then_its_winner(language):
    for face, winner, loser in ((1, "Лиса", "Сова"), (2, "Сова", "Лиса")):
        players = [player("Лиса", "Е1", 1), player("Сова", "Е1", 2)]
        state = {"round": 5, "players": players, "zlar": {"cell": "Д1", "height": 1, "heading": "E"}}
        catches = {"catch:1:zlar:Лиса": 1, "catch:1:zlar:Сова": 1, "lot:1:zlar": face}
        report = Arena(state, faces={"zlar:turn": 4, "zlar:vanish": 100} | catches).report()
        highlights = registry.face("zlar").highlights(report)
        assert all(claims.holds("zlar", one, report) for one in highlights)
        lot, caught = (one for one in highlights if one.kind.startswith("zlar"))
        assert (lot.kind, lot.facts) == ("zlar_lot", {"player": loser, "other": winner})
        assert (caught.kind, caught.facts["player"]) == ("zlar", winner)
        for number in range(3):
            commentary = Commentary(highlights, words("zlar", language), [], "match", number)
            told = {one.kind: sentence for one, sentence in commentary.told}
            assert loser in told["zlar_lot"] and winner in told["zlar"] and loser not in commentary.headline


@pytest.mark.parametrize(
    ("nick", "forms"),
    [
        ("Глеб", "Глеба Глебу Глеба Глебом"),
        ("Аня", "Ани Ане Аню Аней"),
        ("Лев", "Льва Льву Льва Львом"),
        ("Артем", "Артема Артему Артема Артемом"),
        ("Любовь", "Любови Любови Любовь Любовью"),
        ("Весна", "Весны Весне Весну Весной"),
    ],
)
def test_a_nick_that_the_dictionary_is_sure_of_is_declined(nick, forms):
    assert [declined(nick, case, []) for case in CASES] == forms.split()


@pytest.mark.parametrize(
    "nick",
    [
        "Мороз",
        "Ким",
        "Нелли",
        "Снежок",
        "Волк",
        "Тео",
        "ТеоМар",
        "Зюзябра",
        "аня",
        "Белая Сова",
        "Anna",
        "Мира",
    ],
)
def test_any_other_nick_is_not(nick):
    assert [declined(nick, case, []) for case in CASES] == [None] * 4


def test_a_nick_is_not_declined_into_another_players():
    assert declined("Ян", "acc", ["Ян", "Глеб"]) == "Яна"
    assert [declined("Ян", case, ["Ян", "Яна"]) for case in CASES] == [None, None, None, "Яном"]


def test_a_preposition_suits_the_nick_after_it_and_a_nick_keeps_its_small_letter():
    phrasing = Phrasing(words("zlar"), [])
    said = [phrasing.fill("В {one:acc}, в {one:acc}", {"one": nick}) for nick in ("Владимир", "Лев", "Вика")]
    assert said == ["Во Владимира, во Владимира", "Во Льва, во Льва", "В Вику, в Вику"]
    assert phrasing.fill("{one} ловит {ball:ball}", {"one": "neo", "ball": "firt"}) == "neo ловит фирт"
    assert phrasing.fill("{ball:ball} у {one:gen}", {"one": "Аня", "ball": "firt"}) == "Фирт у Ани"
