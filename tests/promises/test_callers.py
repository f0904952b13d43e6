"""Every kind of credential: what the log says of it, whose repeats it has, and how it is revoked."""

from typing import get_args

import pytest

from roundkeeper import changes
from roundkeeper.idempotency import Attempt
from roundkeeper.matches import tokens
from roundkeeper.matches.log import Credential
from roundkeeper.matches.posting import ProxyPost
from roundkeeper.refusal import Refused
from roundkeeper.usecases import posting
from tests.support.matches import Played, ok
from tests.support.seasons import Run

MOVE = {"attack": "Глеб"}


def by_link(stack):
    match = Played(stack)
    return match, tokens.identify(match.stored, match.tokens["Аня"])


def by_season(stack):
    match = Run(stack, 2).begin(1)
    return match, tokens.identify(match.stored, match.tokens["Аня"])


def by_binding(stack):
    match = Played(stack)
    return match, tokens.bound(match.stored, tokens.digest(match.tokens["Аня"]), "a chat")


def by_system(stack):
    return Played(stack), tokens.system("follower")


CALLERS = {"link": by_link, "season": by_season, "binding": by_binding, "system": by_system}


def move(match, caller, key="key"):
    services = match.stack.operator
    asked = services, changes.load(services, match.id)[0], Attempt(caller, services.clock.now(), key), "1"
    if caller.role == "player":
        return posting.post(*asked, MOVE)
    return posting.post_for(*asked, ProxyPost(player="Аня", post=MOVE))


@pytest.mark.parametrize("credential", get_args(Credential))
def test_the_log_says_who_acted_and_a_repeat_is_told_per_credential(stack, credential):
    match, caller = CALLERS[credential](stack)
    entry = move(match, caller).entry
    assert (entry.by, entry.via) == ("referee" if credential == "system" else "player", credential)
    assert match.view()["history"][-1].get("via", "link") == credential
    assert move(match, caller).entry.seq == entry.seq
    other = tokens.bound(match.stored, tokens.digest(match.tokens["Аня"]), "another chat")
    assert move(match, other).entry.seq > entry.seq


@pytest.mark.parametrize("credential", [one for one in get_args(Credential) if one != "system"])
def test_a_replaced_link_revokes_all_that_rests_on_it(stack, credential):
    match, caller = CALLERS[credential](stack)
    ok(match.rule("reissue", player="Аня"))
    with pytest.raises(Refused) as refused:
        move(match, caller)
    assert refused.value.code == "bad_token"


def test_no_token_makes_its_bearer_the_system(stack):
    match = Played(stack)
    token = tokens.system("follower").token
    assert stack.request("POST", f"{match.api}/pause", json={}, token=token).status == 401
