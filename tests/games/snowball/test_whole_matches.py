"""Hypothesis plays whole matches, with lawful and unlawful posts, and an auditor follows the events."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from roundkeeper.refusal import Refused
from tests.games.snowball.arena import EN, FACE, GAME, RU, TEAMS, Arena

MOST_ROUNDS = 12
RULES = st.fixed_dictionaries(
    {
        "hp": st.integers(1, 14),
        "wounded_at": st.integers(0, 6),
        "post_limit": st.just(8),
        "hindrances_stack": st.booleans(),
        "absent_dodge": st.booleans(),
    }
)
TEXTS = ("", "", "снег", "❄️", "❄ беру", "очень длинный пост")


def any_post(arena, random):
    players = arena.state.players
    me = random.choice(players)
    allies = [player.nick for player in players if player.team == me.team]
    opponents = [player.nick for player in players if player.team != me.team]
    chances = {"attack": 0.7, "hinder": 0.15, "cover": 0.3, "cover_from": 0.1}
    if random.random() < 0.2:
        chances = {"free_attack": 0.8}
    body = {
        part: random.choice(allies if (part == "cover") == (random.random() < 0.95) else opponents)
        for part, chance in chances.items()
        if random.random() < chance
    }
    if random.random() < 0.15:
        body["dodge"] = False
    return me.nick, body | {"text": random.choice(TEXTS)}


class Auditor:
    """Knows the first state and the events, and from them alone works out every later state."""

    def __init__(self, arena):
        self.players = {nick: dict(player) for nick, player in arena.sight().players.items()}
        self.rules = arena.rules
        self.rights = Counter()

    def total(self, nick, roll, sides):
        assert self.unexplained.pop(0) == (sides, roll["face"])
        assert ("wounded" in roll["modifiers"]) == (self.players[nick]["hp"] <= self.rules.wounded_at)
        assert roll["total"] == max(0, roll["face"] + sum(roll["modifiers"].values()))
        return roll["total"]

    def follow(self, events, rolls):
        self.unexplained = [(roll["sides"], roll["face"]) for roll in rolls]
        strengths, dodges, hits = {}, {}, {nick: [] for nick in self.players}
        for event in events:
            nick = event.get("player")
            match event["type"]:
                case "throw":
                    strengths[nick] = self.total(nick, event["strength"], 6)
                case "dodge":
                    dodges[nick] = self.total(nick, event["dodge"], 4)
                case "no_dodge":
                    dodges[nick] = 0
                case "hero":
                    assert event["damage"] == strengths.pop(event["thrower"])
                    hits[nick].append(event["damage"])
                case "landing":
                    assert (event["strength"], event["dodge"]) == (
                        strengths.pop(nick),
                        dodges[event["target"]],
                    )
                    assert event["damage"] == max(0, event["strength"] - event["dodge"])
                    hits[event["target"]].append(event["damage"])
                case "free_attack":
                    strength = self.total(nick, event["strength"], 6)
                    assert event["damage"] == max(
                        0, strength - self.total(event["target"], event["dodge"], 4)
                    )
                    hits[event["target"]].append(event["damage"])
                    self.rights[self.players[nick]["team"]] -= 1
                case "swap":
                    assert self.unexplained.pop(0) == (4, event["face"])
                    assert event["noticed"] == (event["face"] < 4)
                case "health":
                    assert event["hits"] == [hit for hit in hits.pop(nick) if hit]
                    assert event["before"] == self.players[nick]["hp"]
                    assert event["hp"] == max(0, event["before"] - sum(event["hits"]))
                    self.players[nick]["hp"] = event["hp"]
                case "knocked_out" | "frozen" as kind:
                    self.players[nick]["status"] = "out" if kind == "knocked_out" else "frozen"
                case "right_granted" | "right_lapsed" as kind:
                    self.rights[event["team"]] += 1 if kind == "right_granted" else -1
        assert not self.unexplained, "a roll that no event shows"
        assert not strengths, "a snowball that never lands"
        assert not any(map(any, hits.values())), "a hit that costs no health"

    def agree(self, sight):
        for nick, player in sight.players.items():
            assert (player["hp"], player["status"]) == (
                self.players[nick]["hp"],
                self.players[nick]["status"],
            )
        assert Counter(right["team"] for right in sight.state["free_attacks"]) == self.rights


def assert_lawful(arena):
    sight = arena.sight()
    active = {nick for nick, player in sight.players.items() if player["status"] == "active"}
    for player in sight.players.values():
        assert (player["hp"] == 0) == (player["status"] == "out")
        assert (player["missed"] == 3) == (player["status"] == "frozen")
    for nick, move in sight.moves.items():
        assert {nick, *(move[part] for part in ("attack", "hinder", "cover") if part in move)} <= active
    assert max(Counter(m["attack"] for m in sight.moves.values() if "attack" in m).values(), default=0) <= 3
    assert len(sight.extras["enchanted"]) <= (3 if sight.extras["announced"] else 0)
    left = {sight.players[nick]["team"] for nick in active}
    assert sight.state["result"] == (None if len(left) == 2 else next(iter(left), "draw"))
    assert GAME.state.model_validate(arena.state.model_dump(mode="json")) == arena.state


@settings(max_examples=80, deadline=None, derandomize=True, database=None)
@given(RULES, st.integers(1, 4), st.randoms(use_true_random=True))
def test_events_explain_every_number_of_a_lawful_match(rules, size, random):
    arena = Arena(rules, size=size)
    arena.roll = lambda key, sides: random.randint(1, sides)
    auditor = Auditor(arena)

    def audit(events):
        auditor.follow(events, arena.rolls)
        auditor.agree(arena.sight())
        assert_lawful(arena)
        assert all(FACE.tell(event, TEAMS, w) for event in events for w in (RU, EN))

    while not arena.state.result:
        # When the posts stop, the frost has to end the match.
        assert arena.state.round <= MOST_ROUNDS + 3
        for _ in range(random.randint(0, 5 * size) if arena.state.round <= MOST_ROUNDS else 0):
            before = arena.state.model_copy(deep=True)
            nick, body = any_post(arena, random)
            try:
                events = arena.announce() if random.random() < 0.05 else arena.post(nick, **body)
            except Refused:
                assert arena.state == before
            else:
                audit(events)
        if not arena.state.result:
            audit(arena.resolve())
            assert GAME.load_case(arena.rules, GAME.dump_case(arena.state)) == arena.state

    figures = FACE.figures(arena.events).values()
    assert sum(player["dealt"] for player in figures) == sum(player["taken"] for player in figures)
    assert RU.has(f"ending.{FACE.ending(arena.sight().state, arena.events)}")


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.randoms(use_true_random=True))
def test_a_warning_comes_before_each_offence_and_nothing_else(random):
    arena = Arena({"post_limit": 8})
    for _ in range(25):
        nick, body = any_post(arena, random)
        try:
            warned = [warning["type"] for warning in arena.warnings(nick, **body)]
            told = [event["type"] for event in arena.post(nick, **body)]
        except Refused:
            continue
        offences = {"swap": "swap_warning", "long_post": "long_warning"}
        assert warned == [offences[kind] for kind in told if kind in offences]
