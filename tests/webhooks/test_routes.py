"""The master's routes for channels, through the real handlers."""

from dataclasses import replace

import pytest
from jsonschema import Draft202012Validator

from roundkeeper import limits
from roundkeeper.usecases import channels
from roundkeeper.webhooks.status import Webhook
from tests.support.matches import Played, ok, refusal, teams
from tests.support.messengers import Discord, Telegram, Vk
from tests.support.stack import at


class Master(Played):
    def add(self, **spec):
        return ok(self.rule("webhooks", **spec))

    def get(self, path=""):
        self.stack.drain()
        return self.stack.request("GET", f"{self.api}/webhooks{path}", token=self.master)

    def channel(self, added):
        channel = ok(self.get(f"/{added['id']}"))
        Draft202012Validator(Webhook.model_json_schema()).validate(channel)
        return channel

    def states(self, added):
        return [one["state"] for one in self.channel(added)["deliveries"]]

    def do(self, added, action, **options):
        return self.rule(f"webhooks/{added['id']}/{action}", **options)


@pytest.fixture
def match(stack):
    return Master(stack)


def test_a_channel_gets_what_happens_after_it_is_added_and_a_test_goes_to_it_alone(match, listen):
    first, second = listen(), listen()
    early = match.add(url=first.url)
    match.play_round()
    late = match.add(url=second.url, label="  Наш   бот ")
    ok(match.do(late, "test"))
    match.play_round()
    assert [(e["type"], e["data"]["round"]) for e in second.events(late["secret"])] == [
        ("test", 2),
        ("round.resolved", 2),
    ]
    assert [event["data"]["round"] for event in first.events(early["secret"])] == [1, 2]
    assert match.channel(late)["label"] == "Наш бот"


def test_a_double_tap_adds_tests_rotates_and_removes_once(match, receiver):
    added = match.add(url=receiver.url, key="add")
    assert match.add(url=receiver.url, key="add") == added
    rotated = [ok(match.do(added, "rotate-secret", key="rotate"))["secret"] for _ in range(2)]
    assert ok(match.do(added, "test", key="test")) == ok(match.do(added, "test", key="test"))
    assert match.states(added) == ["delivered"]
    assert added["secret"] != rotated[0] == rotated[1]
    assert receiver.events(added["secret"]) == receiver.events(rotated[0])
    for _ in range(2):
        ok(match.rule(f"webhooks/{added['id']}", "DELETE", key="remove"))
    assert ok(match.get()) == {"webhooks": []}


def test_the_list_follows_a_delivery_through_failure_to_the_end(match, receiver):
    added = match.add(url=receiver.url, all_events=True)
    receiver.script(503, 410)
    ok(match.rule("pause"))
    ok(match.rule("resume"))
    failing = match.channel(added)
    assert (failing["state"], failing["failure"]) == ("retrying", {"cause": "status", "code": 503})
    assert match.states(added) == ["queued", "retrying"]
    match.stack.move_clock(at(failing["next_attempt"]) + 1)
    assert (match.channel(added)["state"], match.states(added)) == ("off", ["held", "held"])
    ok(match.do(added, "switch-on"))
    assert (match.channel(added)["state"], match.states(added)) == ("on", ["delivered", "delivered"])
    assert [event["data"]["ruling"] for event in receiver.events(added["secret"])] == ["paused", "resumed"]


def test_a_test_switches_a_mended_channel_on(match, listen):
    telegram = listen(Telegram)
    telegram.script(Telegram.error(403, "Forbidden: bot is not a member of the group chat"))
    added = match.add(**telegram.spec)
    match.play_round()
    assert match.channel(added)["failure"]["cause"] == "no_access"
    ok(match.do(added, "test"))
    assert set(match.states(added)) == {"delivered"}


def test_a_corrected_channel_keeps_its_secret_and_gets_what_has_waited(match, listen):
    old, new = listen(status=410), listen()
    added = match.add(url=old.url, label="Бот")
    match.play_round()
    ok(match.rule(f"webhooks/{added['id']}", "PUT", url=new.url))
    assert (match.states(added), match.channel(added)["label"]) == (["delivered"], "Бот")
    assert new.events(added["secret"]) == [old.calls[0].json]


def test_a_corrected_chat_counts_although_telegram_had_moved_the_old_one(match, listen):
    telegram = listen(Telegram)
    telegram.script(Telegram.error(400, "Bad Request: group chat was upgraded", migrate_to_chat_id=-1009))
    added = match.add(**telegram.spec | {"chat": "-9"})
    ok(match.do(added, "test"))
    assert match.channel(added)["failure"]["cause"] == "no_chat"
    details = {name: telegram.spec[name] for name in ("url", "token", "chat")}
    ok(match.rule(f"webhooks/{added['id']}", "PUT", **details))
    assert match.states(added) == ["delivered"]


def test_a_resent_result_leaves_out_a_description_that_was_hidden_since(match, listen):
    discord = listen(Discord)
    added = match.add(**discord.spec)
    match.play_round(text="Грубость")
    [result] = [one for one in match.channel(added)["deliveries"] if one["type"] == "round.resolved"]
    ok(match.rule("rounds/1/description", "PUT", player="Аня"))
    ok(match.do(added, f"deliveries/{result['id']}/resend"))
    match.stack.drain()
    assert [message.count("Грубость") for message in discord.messages] == [4, 0, 3]


def test_a_delivery_is_resent_under_its_id_also_after_the_end(match, receiver, listen):
    other = listen()
    added, _ = match.add(url=receiver.url), match.add(url=other.url)
    match.play_round()
    ok(match.rule("abandon"))
    original = match.channel(added)["deliveries"][-1]
    ok(match.do(added, f"deliveries/{original['id']}/resend"))
    assert match.channel(added)["deliveries"][0] == original | {"resent": True}
    first, _, again = receiver.calls
    assert (again.id, again.body, len(other.calls)) == (first.id, first.body, 2)


def test_resending_what_still_waits_hurries_it_and_does_not_double_it(match, receiver):
    added = match.add(url=receiver.url)
    receiver.script(500)
    match.play_round()
    ok(match.do(added, f"deliveries/{receiver.calls[0].id}/resend"))
    assert (match.states(added), len(receiver.accepted)) == (["delivered"], 1)


def test_a_stale_reminder_is_not_resent(match, receiver):
    added = match.add(url=receiver.url, all_events=True)
    match.stack.move_clock(at(match.view()["deadline"]) - 60)
    match.close_round()
    assert receiver.calls[0].json["type"] == "reminder"
    assert refusal(match.do(added, f"deliveries/{receiver.calls[0].id}/resend")) == "bad_channel"


def test_deliveries_come_in_pages(match, receiver, monkeypatch):
    monkeypatch.setattr(channels, "PAGE", 2)
    added = match.add(url=receiver.url)
    for _ in range(3):
        ok(match.do(added, "test"))
    pages = [ok(match.get(f"/{added['id']}?skip={skip}")) for skip in (0, 2)]
    assert [page["more"] for page in pages] == [True, False]
    assert [one["id"] for page in pages for one in page["deliveries"]] == [c.id for c in receiver.calls][::-1]
    assert refusal(match.get(f"/{added['id']}?skip=-1")) == "invalid_request"


def test_no_answer_or_page_gives_back_an_address_a_chat_or_a_token(match, listen):
    services = [listen(kind) for kind in (Telegram, Vk, Discord)]
    answers = [match.rule("webhooks", **service.spec).text for service in services]
    secret = match.add(url=listen().url)["secret"]
    match.play_round()
    answers += [match.get().text, match.stack.request("GET", f"{match.console}/channels").text]
    for marker in (secret, "stand-in", '"-4001', *(service.origin for service in services)):
        assert marker not in "".join(answers)
    assert "channel" not in match.stack.request("GET", match.api).text


def test_mistakes_are_refused_and_change_nothing(match, receiver, listen):
    added, chat = match.add(url=receiver.url), match.add(**listen(Discord).spec)
    version = match.stored.version
    answers = [
        (match.rule("webhooks", url=f" {receiver.url} "), "bad_channel"),
        (match.rule("webhooks", url="example"), "bad_channel"),
        (match.rule("webhooks", kind="icq", url=receiver.url), "invalid_request"),
        (match.rule(f"webhooks/{added['id']}", "PUT", url="https://10.0.0.7/"), "bad_channel"),
        (match.do(chat, "rotate-secret"), "bad_channel"),
        (match.do({"id": "none"}, "test"), "not_found"),
        (match.do(added, "test", loud=True), "invalid_request"),
        (match.do(added, "deliveries/msg_none/resend"), "not_found"),
        (match.stack.request("GET", f"{match.api}/webhooks", token=match.tokens["Аня"]), "forbidden"),
    ]
    assert [refusal(answer) for answer, _ in answers] == [code for _, code in answers]
    assert match.stored.version == version


def test_a_match_has_a_limit_on_channels(match, receiver):
    for index in range(limits.CHANNELS):
        match.add(url=f"{receiver.url}/{index}")
    assert refusal(match.rule("webhooks", url=receiver.url)) == "too_many"


@pytest.mark.aws
def test_a_deployed_stack_refuses_loopback_at_creation_and_later(match, receiver):
    api = match.stack.services["api"]
    api.settings = replace(api.settings, loopback_webhooks=False)
    wanted = {"game": "snowball", "teams": teams(), "webhooks": [{"url": receiver.url}]}
    created = match.stack.request("POST", "/api/matches", json=wanted, token=match.stack.operator_token)
    assert [refusal(created), refusal(match.rule("webhooks", url=receiver.url))] == ["bad_channel"] * 2


@pytest.mark.aws
def test_a_deployed_courier_calls_no_loopback_address_that_a_backup_brought(match, receiver):
    courier = match.stack.services["courier"]
    courier.settings = replace(courier.settings, loopback_webhooks=False)
    added = match.add(url=receiver.url)
    ok(match.do(added, "test"))
    assert (match.channel(added)["failure"]["cause"], receiver.calls) == ("not_public", [])


def test_a_kind_is_read_whatever_its_case(match, listen):
    assert match.add(**listen(Discord).spec | {"kind": " Discord "})["kind"] == "discord"
