"""Every AWS call of each function, held against its role in the transformed template."""

import pytest

from roundkeeper import limits
from roundkeeper.clock import Clock
from roundkeeper.times import stamp
from tests.aws.template import Template
from tests.infra.calls import Call, Recorder
from tests.infra.iam import covers, missing, needs, role_grants, transformed
from tests.support.followed import Followed
from tests.support.live_forum import ACCOUNT, LiveForum
from tests.support.matches import Played, ok
from tests.support.receiver import Receiver
from tests.support.stack import OPERATOR, manual_stack

FUNCTIONS = ["api", "clock", "referee", "courier"]


def play_everything(stack, receiver, patch):
    """A whole match, and each side road that makes a call of its own."""
    stack.clock.look_ahead = Clock.look_ahead
    receiver.script(500, 500, 500)
    match = Played(stack, rules={"hp": 4, "wounded_at": 1}, listed=True, webhooks=[{"url": receiver.url}])
    channel = f"webhooks/{match.created['webhooks'][0]['id']}"
    ok(match.rule("deadline", "PUT", deadline=stamp(stack.clock.now() + 60)))
    stack.drain()
    match.play_round(text="Лови!")
    ok(match.rule(f"{channel}/switch-on"))
    stack.move_clock(stack.clock.now() + 3600)
    patch.setattr(limits, "ANSWER_BYTES", 0)
    for _ in ("written", "overwritten"):
        assert stack.request("GET", f"{match.api}/export").status == 303
    ok(match.rule("rounds/1/description", "PUT", player="Аня"))
    match.play_out()
    for link in (
        "/",
        match.links["Аня"],
        match.console,
        f"{match.api}/webhooks",
        f"/m/{match.id}/missing.html",
    ):
        assert stack.request("GET", link, token=match.master).status < 500
    receiver.script(500)
    ok(match.rule(f"{channel}/test"))
    stack.drain()
    ok(match.rule(channel, "DELETE"))
    stack.move_clock(stack.clock.now() + 3600)
    ok(stack.request("DELETE", match.api, token=OPERATOR))

    with LiveForum(stack.clock) as forum:
        followed = Followed(stack, forum, settings={"account": ACCOUNT, "reply": True})
        followed.say(("Аня", "Атака: Глеб"))
        followed.until_deadline()
        assert followed.stored.current == "2" and forum.by_referee()
        ok(stack.request("DELETE", f"{followed.api}/following", token=followed.master))

    host = ok(stack.request("POST", "/api/hosts", json={}, token=OPERATOR))
    ok(stack.request("DELETE", f"/api/hosts/{host['id']}", token=OPERATOR))
    assert stack.request("POST", "/practice", form={"game": "snowball"}).status == 303
    stack.move_clock(stack.clock.now() + 30 * 24 * 3600)


@pytest.fixture(scope="module")
def recorded():
    recorder = Recorder()
    with (
        manual_stack(prepare=recorder) as stack,
        Receiver() as receiver,
        pytest.MonkeyPatch.context() as patch,
    ):
        play_everything(stack, receiver, patch)
    return Template(stack.template.stack, {}, transformed()), recorder.calls


def granted_and_needed(recorded, name):
    """Beside the code's own calls, Lambda writes the log and reads the queue under the function's role."""
    template, calls = recorded
    physical = template.name(f"{name}Function")
    function = template.resources("AWS::Lambda::Function")[physical]
    needed = {need for call in calls if call.function == name for need in needs(call)}
    stream = template.resolve({"Fn::GetAtt": f"{name.title()}Logs.Arn"}).replace("*", "log-stream:one")
    assert f":{function['LoggingConfig']['LogGroup']}:" in stream
    needed |= {("logs:CreateLogStream", stream), ("logs:PutLogEvents", stream)}
    for mapping in template.resources("AWS::Lambda::EventSourceMapping").values():
        if mapping["FunctionName"] == physical:
            polling = ("ReceiveMessage", "DeleteMessage", "GetQueueAttributes")
            needed |= {(f"sqs:{action}", mapping["EventSourceArn"]) for action in polling}
    return role_grants(template.resources("AWS::IAM::Role")[function["Role"]]), needed


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_call_is_allowed(recorded, name):
    granted, needed = granted_and_needed(recorded, name)
    assert missing(needed, granted) == set()


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_right_is_used(recorded, name):
    granted, needed = granted_and_needed(recorded, name)
    assert {grant for grant in granted if not any(covers(grant, need) for need in needed)} == set()


def test_an_index_and_a_prefix_count(recorded):
    template, granted = recorded[0], granted_and_needed(recorded, "api")[0]
    index = {"TableName": template.name("Table"), "IndexName": "due"}
    page = {"Bucket": template.name("SiteBucket"), "Key": "m/one/index.html"}
    assert missing(needs(Call("api", "dynamodb", "Query", index)), granted)
    assert missing(needs(Call("api", "s3", "PutObject", page)), granted)


def test_the_schedules_may_invoke_the_clock_and_cloudfront_may_read_every_page(recorded):
    template, calls = recorded
    (evening,) = template.resources("AWS::Scheduler::Schedule").values()
    role = template.resources("AWS::IAM::Role")[evening["Target"]["RoleArn"]]
    assert role_grants(role) == {("lambda:InvokeFunction", evening["Target"]["Arn"])}
    (sweep,) = template.resources("AWS::Events::Rule")
    permissions = template.resources("AWS::Lambda::Permission").values()
    invokers = {(one["Principal"], one["SourceArn"], one["FunctionName"]) for one in permissions}
    assert ("events.amazonaws.com", sweep, template.name("ClockFunction")) in invokers
    (policy,) = template.resources("AWS::S3::BucketPolicy").values()
    (reading,) = [one for one in policy["PolicyDocument"]["Statement"] if one["Effect"] == "Allow"]
    written = {resource for call in calls if call.operation == "PutObject" for _, resource in needs(call)}
    assert written
    assert not missing({("s3:GetObject", key) for key in written}, {(reading["Action"], reading["Resource"])})
