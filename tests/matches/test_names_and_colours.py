"""A player's other names and a team's colour."""

import pytest

from roundkeeper.audit.replay import verify
from tests.support.matches import Played, ok, refusal, teams


def sides(names=(), colours=(None, None)):
    both = [team | {"colour": colour} for team, colour in zip(teams(), colours, strict=True)]
    both[0]["players"][0]["names"] = list(names)
    return both


def test_they_are_tidied_shown_and_passed_on_to_the_next_match(stack):
    match = Played(stack, teams=sides([" Анна  Львовна ", "аня", "", "Нюра", "НЮРА"], (" Green", "yellow")))
    view = match.view()
    assert view["names"] == {"Аня": ["Анна Львовна", "Нюра"]}
    assert view["colours"] == {"a": "green", "b": "yellow"}
    ok(match.rule("abandon"))
    stack.drain()
    assert verify(ok(stack.request("GET", f"{match.api}/export"))).faults == []
    following = ok(stack.request("GET", "/api/matches/" + ok(match.rule("next"))["id"]))
    assert (following["names"], following["colours"]) == (view["names"], view["colours"])


@pytest.mark.parametrize(
    ("chosen", "given"),
    [
        ((None, None), ["blue", "red"]),
        (("orange", None), ["orange", "blue"]),
        (("red", None), ["red", "blue"]),
        ((None, "blue"), ["red", "blue"]),
    ],
)
def test_a_team_without_a_colour_gets_a_free_one(stack, chosen, given):
    assert list(Played(stack, teams=sides(colours=chosen)).view()["colours"].values()) == given


@pytest.mark.parametrize(
    ("wrong", "code"),
    [
        (sides(colours=("red", "red")), "bad_roster"),
        (sides(colours=("red", "orange")), "bad_roster"),
        (sides(colours=("octarine", None)), "invalid_request"),
        (sides(["я" * 41]), "bad_nick"),
        (sides(map(str, range(11))), "too_many"),
    ],
)
def test_what_does_not_fit_is_refused(stack, wrong, code):
    wanted = {"game": "snowball", "teams": wrong}
    assert refusal(stack.request("POST", "/api/matches", json=wanted, token=stack.operator_token)) == code
