"""Secrets are searched for by markers, and by comparing two matches that differ in nothing else."""

import json
import re
from itertools import count
from random import Random
from types import SimpleNamespace
from urllib.parse import quote_plus

import pytest

from roundkeeper.store.packing import pack
from roundkeeper.times import stamp
from roundkeeper.workers.publishing import rebuild
from tests.promises.onlooker import read_all
from tests.support.followed import Followed
from tests.support.live_forum import CLOSED, PASSWORD, LiveForum
from tests.support.matches import Played, ok
from tests.support.messengers import Telegram
from tests.support.stack import START, at, manual_stack

OURS, THEIRS = "Аня", "Глеб"


def move(match, nick, text, seed=0):
    return ok(match.post(nick, **match.bot_post(nick, Random(seed)) | {"text": text}))


def note(match, nick, text):
    ok(match.stack.request("POST", f"{match.api}/notes", json={"text": text}, token=match.tokens[nick]))


def hide(match, nick, phase):
    ok(match.rule(f"rounds/{phase}/description", "PUT", player=nick))


def leaks(secrets, texts):
    assert texts and all(secrets)
    return [(secret, where) for secret in secrets for where, text in texts.items() if secret in text]


def test_no_marker_is_in_any_page_answer_export_webhook_or_log(stack, receiver, logs):
    with Telegram() as telegram:
        hooks = [{"url": f"{receiver.url}/MARK-address?key=MARK-query", "all_events": True}, telegram.spec]
        match = Played(stack, "zlar", webhooks=hooks, listed=True)
        first = match.stored.current
        reserve = ok(match.rule("players", nick="Запас"))["token"]
        guest = ok(match.rule("reissue", invitation=True))["token"]
        note(match, THEIRS, "MARK-old-note")
        move(match, THEIRS, "MARK-hidden")
        move(match, OURS, "open words")
        match.close_round()
        hide(match, THEIRS, first)
        stack.drain()
        told_before_hiding = len(telegram.calls)
        move(match, THEIRS, "MARK-description")
        note(match, THEIRS, "MARK-note")
        ok(match.rule(f"rounds/{match.stored.current}/narration", "PUT", part="closing", text="MARK-closing"))
        ok(match.rule("pause", reason="a public ruling"))
        stack.request(
            "POST", f"{match.api}/rounds/1/posts", json={"MARK-field": 1}, token=match.tokens[THEIRS]
        )
        stack.drain()

    stored = match.stored
    issued = [stack.operator_token, match.master, reserve, guest, *match.tokens.values()]
    hashes = [one for person in (*stored.seats, *stored.masters) for one in person.tokens]
    always = [stored.phase.seed, stored.match_seed, stored.salt, *issued, *hashes]
    always += [channel.secret for channel in stored.channels]
    always += ["MARK-address", "MARK-query", "MARK-hidden", "MARK-old-note", "MARK-field"]
    of_team, of_master = ["MARK-description", "MARK-note"], ["MARK-closing"]
    viewers = {
        None: [],
        guest: [],
        reserve: [],
        match.tokens[OURS]: [],
        match.tokens["Женя"]: of_team,
        match.master: of_master,
    }
    for token, allowed in viewers.items():
        texts = read_all(match, token)
        secrets = {*always, *of_team, *of_master} - {token, *allowed}
        assert leaks(secrets, texts) == []
        assert {secret for secret, _ in leaks(allowed, texts)} == set(allowed)
    calls = [*receiver.calls, *telegram.calls[told_before_hiding:]]
    sent = {number: json.dumps(call.json, ensure_ascii=False) for number, call in enumerate(calls)}
    assert leaks([*always, *of_team, *of_master], sent) == []
    assert leaks([*always, "MARK", receiver.origin, "open words"], dict(enumerate(logs.lines))) == []
    table = {"table": repr(list(stack.operator.table.scan())) + stored.model_dump_json()}
    assert leaks(issued, table) == []


@pytest.mark.parametrize("engine", ["mybb", "phpbb"])
def test_a_followed_forums_password_session_and_closed_topics_stay_secret(stack, receiver, logs, engine):
    with LiveForum(stack.clock, engine) as forum:
        hooks = [{"url": receiver.url, "all_events": True}]
        match = Followed(stack, forum, "zlar", {"reply": engine == "phpbb"}, webhooks=hooks)
        sure = "Выхожу на Ж4, высота 2\n\nMARK-plan\n\nОписание: open words"
        match.say((THEIRS, sure), ("Женя", "Выхожу на Ж5 или Ж6, MARK-doubt"), topic=CLOSED["b"])
        match.until_deadline()
        match.wait(3600)
        match.say((THEIRS, "1 такт: стою\n\nОписание: MARK-description"), topic=CLOSED["b"])
        assert match.moved == [THEIRS] and "open words" in match.published("rounds/0.json")
        forum.fail()
        match.wait(300)
    always = [PASSWORD, quote_plus(PASSWORD), *forum.sessions]
    closed = ["MARK-plan", "MARK-doubt", "MARK-description", forum.url(CLOSED["b"])]
    public = {"webhooks": str([call.json for call in receiver.calls]), "forum": str(forum.by_referee())}
    public |= {"logs": str(logs.lines), "theirs": str(forum.by_referee(CLOSED["a"]))}
    assert leaks([*always, *closed], public | read_all(match) | read_all(match, match.tokens[OURS])) == []
    masters = read_all(match, match.master)
    assert leaks(always, masters) == [] and leaks(["MARK-description"], masters)


def test_a_crash_logs_its_place_but_not_its_text(stack, logs, monkeypatch):
    match = Played(stack)

    def crash(turn, *_):
        raise ValueError(turn.match.model_dump_json(), turn.caller.token)

    monkeypatch.setattr("roundkeeper.matches.posting.post", crash)
    monkeypatch.setattr("roundkeeper.matches.agenda.attend", crash)
    answer = match.post(OURS)
    stack.drain()
    assert logs.of("a request crashed") and logs.of("a match failed")
    texts = {"answer": answer.text, "master": str(match.view(token=match.master)), "logs": str(logs.lines)}
    assert leaks([match.stored.phase.seed, match.tokens[OURS]], texts) == []


def alter(match, change):
    """Behind the referee's back, where no request can choose the secret."""
    stored, operator = match.stored, match.stack.operator
    change(stored)
    operator.table.update(match.id, "match", {"body": pack(stored.model_dump(mode="json"))})
    rebuild(operator, stored)


def zlar_secrets(stack, variant, hook):
    match = Played(stack, "zlar")
    ok(match.rule("webhooks", url=f"{hook}/{variant}", all_events=True))
    first = match.stored.current
    move(match, THEIRS, f"hidden {variant}")
    for _ in range(variant):
        note(match, THEIRS, "a note of the last round")
    match.close_round()
    hide(match, THEIRS, first)
    cell = match.view()["state"]["players"][5]["cell"]
    for height in (2, 3)[: variant + 1]:
        ok(match.post(THEIRS, tacts=[{"height": height}], text=f"plan {variant}"))
        note(match, THEIRS, f"note {variant}")
    stack.drain()
    elsewhere = match.view()["state"]["players"][0]["cell"]
    vanished = {
        "cell": (cell, elsewhere)[variant],
        "height": 1 + variant,
        "heading": "NS"[variant],
        "visible": False,
    }
    alter(match, lambda stored: stored.state.update(zlar=vanished))
    return match


def snowball_secrets(stack, variant, hook):
    match = Played(stack, webhooks=[{"url": hook, "all_events": True}])
    ok(match.post(THEIRS, text=f"rude {variant}"))  # The export tells its length, which the rules need.
    hide(match, THEIRS, 1)
    ok(match.rule("announce", announce="enchanted", at="random"))
    stack.drain()
    alter(match, lambda stored: setattr(stored.timed[0], "at", at(START) + 1000 * (variant + 1)))
    return match


@pytest.mark.parametrize("story", [zlar_secrets, snowball_secrets])
def test_two_matches_that_differ_only_in_secrets_look_the_same(receiver, monkeypatch, story):
    for module in ("changes", "usecases.creating"):
        monkeypatch.setattr(f"roundkeeper.{module}.os", SimpleNamespace(urandom=bytes))
    monkeypatch.setattr("roundkeeper.web.pages.common.secrets", SimpleNamespace(token_hex=str))
    seen = []
    for variant in (0, 1):
        keys = SimpleNamespace(token_hex=lambda _, numbers=count(): str(next(numbers)))  # noqa: B008
        monkeypatch.setattr("roundkeeper.web.call.secrets", keys)
        with manual_stack() as stack:
            receiver.calls.clear()
            match = story(stack, variant, receiver.url)
            stack.drain()
            texts = {"webhooks": [call.json for call in receiver.calls]}
            for token in (None, match.tokens[OURS], match.master):
                texts |= {(token, address): text for address, text in read_all(match, token).items()}
            seen.append(texts)
    assert len(seen[0]) > 20 and seen[0].keys() == seen[1].keys()
    for where, text in seen[0].items():
        assert without_ids(text) == without_ids(seen[1][where]), where


def without_ids(text):
    """A notice's id is a keyed hash of its place in the log, which tells nothing."""
    return re.sub(r"msg_\w+", "", str(text))


def test_an_announcement_at_a_set_time_is_known_only_to_the_master(stack, receiver):
    match, time = Played(stack, webhooks=[{"url": receiver.url, "all_events": True}]), at(START) + 4620
    ok(match.rule("announce", announce="enchanted", at=stamp(time)))
    stack.drain()
    spellings = [stamp(time), str(int(time)), "13:17"]
    assert leaks(spellings, read_all(match, match.master))
    texts = read_all(match) | read_all(match, match.tokens[OURS]) | {"webhooks": str(receiver.calls)}
    assert leaks(spellings, texts) == []
