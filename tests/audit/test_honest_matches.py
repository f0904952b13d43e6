"""No match that the referee really played fails, at any moment of its life. AUDIT_MATCHES plays more."""

import os
from collections import Counter

import pytest

from roundkeeper.audit.replay import verify
from roundkeeper.matches import lobby, rulings
from roundkeeper.matches.inputs import Ruling
from tests.audit.rehearsal import Rehearsal, eventful_snowball, eventful_zlar

MATCHES = int(os.environ.get("AUDIT_MATCHES", "0"))
RULES = {"snowball": {"hp": 8, "wounded_at": 2}, "zlar": {"rounds": 5}}


def holds(match):
    assert verify(match.export).faults == [], f"{match.match.id} after entry {match.match.version}"


def unchecked(match):
    verdict = verify(match.export)
    assert verdict.faults == []
    return [(finding.phase, finding.code) for finding in verdict.unchecked]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "usual"), [("snowball", 3), ("zlar", 2)])
def test_wild_matches_hold_after_every_entry(game, usual):
    seen = Counter()
    for seed in range(MATCHES or usual):
        match = Rehearsal(game, seed, size=3, watch=holds, rules=RULES[game])
        match.play_wildly(7)
        seen.update(entry.kind for entry in match.log)
        seen.update(f"by {entry.by}" for entry in match.log)
        seen.update(interludes=len(match.match.interludes))
        seen.update("rolled mid-round" for entry in match.log if entry.rolls and not entry.closed)
    print(game, dict(seen))
    assert set(+seen) >= {"post", "ruled", "substituted", "closed", "rolled mid-round"}


def test_a_finished_match_leaves_nothing_unchecked():
    for match in (eventful_snowball(), eventful_zlar()):
        verdict = verify(match.export)
        assert match.match.over
        assert (verdict.faults, verdict.unchecked) == ([], [])
        assert verdict.phases == len(match.match.resolved)
        assert verdict.rolls == sum(len(entry.rolls + entry.secret_rolls) for entry in match.log)


def test_the_open_round_and_the_secret_dice_are_named_as_unchecked():
    assert unchecked(eventful_zlar(finish=False)) == [("3", "open_hidden"), ("", "secret_dice")]


def test_a_roll_under_an_unrevealed_seed_is_taken_as_it_stands():
    match = eventful_snowball(rounds=1)
    (rolls,) = (phase["rolls"] for phase in match.export["open"])
    assert rolls
    assert verify(match.export).unchecked[0].details == {"n": len(rolls)}


@pytest.mark.parametrize(
    "ending",
    [(rulings.abandon, Ruling()), (rulings.forfeit, rulings.Forfeit(team="a"))],
    ids=["abandon", "forfeit"],
)
def test_a_match_that_ends_within_an_interlude_holds(ending):
    match = Rehearsal("zlar", watch=holds)
    match.play_round()
    match.rule("correct", players={nick: {"cell": "Е1", "height": 2} for nick in ("Боря", "Женя")})
    match.close()
    match.move("Аня")
    match.rule("penalty", collision=1, team="a")
    match.post("Аня", choose="Вика")
    match.substitute("Вика", "Лев")
    match.do(*ending)
    match.attend()
    assert match.match.resolved == ["0", "1", "2-penalty-1", "2"]
    assert unchecked(match) == []


def test_a_hidden_move_that_a_ruling_voids_is_no_fault():
    match = Rehearsal("zlar", watch=holds)
    match.play_round()
    match.move("Аня")
    match.rule("correct", players={"Аня": {"off": True}})
    assert {"type": "move_void", "player": "Аня"} in match.log[-1].events
    match.close()


@pytest.mark.parametrize("then", [(lobby.start,), (rulings.abandon, Ruling())], ids=["start", "abandon"])
def test_a_match_in_its_lobby_holds(then):
    match = Rehearsal("snowball", signup=True)
    assert unchecked(match) == []
    match.do(*then)
    holds(match)
