import json
from unittest.mock import patch

import pytest

from roundkeeper.cli import master_server
from tests.cli.command import roundkeeper
from tests.support.http import Response
from tests.support.matches import Played, ok, teams
from tests.support.stack import manual_stack
from tests.support.stand_in import StandIn


@pytest.fixture(autouse=True)
def clean(monkeypatch):
    monkeypatch.delenv("ROUNDKEEPER_LINK", raising=False)
    monkeypatch.delenv("ROUNDKEEPER_OPERATOR_TOKEN", raising=False)
    monkeypatch.setattr(master_server, "PAUSES", (0, 0))


@pytest.fixture(scope="module")
def site():
    with StandIn() as server, manual_stack(url=server.url) as stack:
        server.start(lambda request: stack.answer(request))
        yield stack


@pytest.fixture
def played(site, monkeypatch):
    played = Played(site)
    monkeypatch.setenv("ROUNDKEEPER_LINK", played.console)
    return played


def master(*arguments, **options):
    code, out, err = roundkeeper("master", *arguments, **options)
    assert code == 0, err
    return out


def failure(*arguments, **options):
    code, out, err = roundkeeper("master", *arguments, **options)
    assert (code, out) == (2, "")
    return err


def test_the_operator_makes_an_organiser_who_creates_a_match(site, monkeypatch, tmp_path):
    file = tmp_path / "match.json"
    file.write_text(json.dumps({"game": "zlar", "teams": teams("zlar"), "signup": True}), encoding="utf-16")
    assert "ROUNDKEEPER_OPERATOR_TOKEN" in failure("host", "--link", site.url)
    monkeypatch.setenv("ROUNDKEEPER_OPERATOR_TOKEN", site.operator_token)
    link = master("host", "Ольга", "--link", site.url).strip()
    assert json.loads(master("create", file, "--link", site.url, "--json"))["players"]["Аня"]["token"]
    monkeypatch.delenv("ROUNDKEEPER_OPERATOR_TOKEN")
    links = dict(line.split(": ") for line in master("create", file, "--link", link).splitlines())
    assert list(links)[:4] == ["Match page", "Console", "Invitation", "Аня"]
    assert "Sign-up\nLink not opened yet: Аня, Боря" in master("show", "--link", links["Console"])
    assert "ready: —" in failure("bbcode", "--link", links["Console"])
    assert "not started" in failure("post-for", "Аня", "{}", "--link", links["Console"])
    assert "names no match" in failure("show", "--link", link)


def test_show(played, site):
    ok(played.post("Аня"))
    shown = master("show")
    for line in (
        "Round 1, until 2026-01-10 22:00 Europe/Moscow",
        "Север: Аня — 20",
        "Yet to move: Боря, Глеб",
    ):
        assert line in shown
    assert master("show", "--link", f" <{played.console}/time?lang=en>\r\n") == shown
    assert "Moved: Аня." in master("show", "--link", played.created["url"])
    assert json.loads(master("show", "--json")) == played.view(token=played.master)
    assert "Round 0" in master("show", "--link", Played(site, "zlar").console)


def test_pause_resume_and_the_deadline(played):
    assert "paused" in master("pause", "--reason", "Форум лежит")
    assert played.view()["history"][-1]["reason"] == "Форум лежит"
    assert "nothing to change" in master("pause")
    assert "Resume it first. (paused)" in failure("deadline", "2026-01-11 21:30")
    master("resume")
    assert "until 2026-01-11 21:30" in master("deadline", "11.01.2026 21:30")
    assert played.view()["deadline"] == "2026-01-11T18:30:00Z"
    assert "until 2026-01-12 03:00" in master("deadline", "2026-01-12 00:00:00Z")
    assert "has no zone" in failure("deadline", "2026-01-12T10:00")


def test_an_entry_and_an_announcement_are_taken_back(played):
    for target in ("Глеб", "Женя"):
        master("post-for", "Аня", f'{{"attack": "{target}"}}')
    master("announce", "--yes")
    master("take-back", "аня")
    master("take-back", "--ruling", "announce")
    view = played.view()
    assert (view["moves"]["Аня"]["attack"], view["extras"]["announced"]) == ("Глеб", False)
    assert "(nothing_to_amend)" in failure("take-back", "Боря")


def test_ending_a_forum_matchs_round_warns_of_unread_posts(site):
    match = Played(site, moves="forum")
    _, _, asked = roundkeeper("master", "end-round", "--link", match.console, stdin="n\n")
    assert "Forum posts that have not been read yet are left out" in asked


def test_a_round_is_posted_ended_and_printed(played, site):
    assert "Глеб" in master("post-for", "аня", "-", stdin='{"attack": "Глеб", "text": "Лови!"}')
    assert "(round_closed)" in failure("post-for", "Боря", "{}", "--round", 2)
    assert "JSON object" in failure("post-for", "Боря", "-", stdin="[]")
    code, _, asked = roundkeeper("master", "end-round", stdin="n\n")
    assert (code, played.stored.current) == (1, "1")
    assert "Yet to move: Боря, Глеб, Женя" in asked
    assert "Round 2" in master("end-round", stdin="y\n")
    site.drain()
    assert master("bbcode") == master("bbcode", 1) == played.published("rounds/1.bbcode.txt")
    assert "Раунд 2" in master("bbcode", "Opening")
    assert "ready: 1, announcements, opening" in failure("bbcode", 2)
    master("rule", "forfeit", '{"team": "a"}', "-y")
    assert "Итоги матча" in master("bbcode", "summary")


def test_rulings_of_the_game(played):
    master("announce", "--at", "random", "-y")
    master("announce", "--at", "2026-01-10 15:00", "-y")
    assert {one["at"] for one in played.view(token=played.master)["timed"]} == {
        "random",
        "2026-01-10T12:00:00Z",
    }
    master("announce", "-y")
    assert "ачарованны" in master("bbcode", "announcements")
    master("rule", "correct", '{"player": "Глеб", "hp": 7}', "-y")
    assert played.view()["state"]["players"][2]["hp"] == 7
    assert "Field “hp”" in failure("rule", "correct", '{"player": "Глеб", "hp": "7"}', "-y")


def test_new_links_are_printed_alone(played, site):
    for arguments in (
        ("substitute", "Аня", "Фея"),
        ("reissue", "Боря"),
        ("reissue", "--invitation"),
        ("reissue",),
    ):
        link = master(*arguments, "-y").strip()
        assert site.request("GET", link).status == 200
    refused = failure("pause")
    assert "(bad_token)" in refused and played.master not in refused
    assert "Done." in master("substitute", "Глеб", "Винтик", "--bot", "-y", "--link", link)


def test_a_lost_answer_is_tried_again_and_counts_once(played, site):
    answer, lost = site.answer, []

    def lose_one(request):
        answered = answer(request)
        lost.append(request)
        return Response(504) if len(lost) == 1 else answered

    with patch.object(site, "answer", lose_one):
        link = master("substitute", "Аня", "Фея", "-y").strip()
    assert len(lost) == 2
    assert "Фея" in site.request("GET", link).text


@pytest.mark.parametrize(
    "answer",
    [
        Response(200, body=b"<html>"),
        Response(200, body=b"[]"),
        Response(502),
        Response(302, {"location": "/"}),
    ],
)
def test_what_is_not_roundkeeper_is_named_so(played, site, answer):
    with patch.object(site, "answer", lambda _: answer):
        assert f"does not answer as roundkeeper does (HTTP {answer.status})" in failure("show")


def test_a_server_that_is_down():
    with StandIn() as closed:
        url = closed.url
    assert f"Cannot connect to {url}." in failure("pause", "--link", f"{url}/c/abc/secret")


def test_a_link_that_will_not_do_is_refused_before_anything_is_sent():
    with patch("urllib3.request", side_effect=AssertionError):
        assert "ROUNDKEEPER_LINK" in failure("show")
        assert "in the clear" in failure("show", "--link", "http://games.example/c/abc/secret")
        for link in (
            "ftp://games.example/c/abc/secret",
            "https://games.example:x/c/abc/secret",
            "/c/abc/secret",
        ):
            assert "cannot be read" in failure("show", "--link", link)
