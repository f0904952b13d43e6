"""The snowball fight behind the game protocol."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from roundkeeper.games.protocol import Entered, Entrant, Game, Sight
from roundkeeper.games.snowball.rules import (
    case,
    deadline,
    enchanted,
    faces,
    health,
    odds,
    offences,
    posts,
    warnings,
)
from roundkeeper.games.snowball.rules.model import RULE_RANGES, SIDES, Fight, Fighter, HouseRules, Post, Round
from roundkeeper.games.snowball.rules.rulings import Announcement, Correction, correct
from roundkeeper.models import Input, Json
from roundkeeper.refusal import Refused
from roundkeeper.text import counted_length

NICK_FIELDS = ("attack", "hinder", "cover", "cover_from", "free_attack")
SENTENCE_CHARACTERS = 100


class Snowball(Game[HouseRules, Fight, Post]):
    house_rules = HouseRules
    state = Fight
    move = Post
    version = 2
    same_facts_since = 1
    rulings: ClassVar[Mapping[str, type[Input]]] = {"announce": Announcement, "correct": Correction}
    timed_rulings = ("announce",)
    waiting_rulings = ("announce", "correct")
    shortfalls = ("enchanted_missed", "face_ignored")
    certainties = ("enchanted_taken", "enchanted_returned", "right_withdrawn")
    presets: ClassVar[Mapping[str, Json]] = {"short": {"hp": 10, "wounded_at": 3}}
    idle_post: ClassVar[Json] = {"dodge": True}

    def check_rules(self, rules: HouseRules) -> None:
        for rule, (least, most) in RULE_RANGES.items():
            if not least <= getattr(rules, rule) <= most:
                raise Refused("bad_rules", "out_of_range", rule=rule, least=least, most=most)

    def rule_warnings(self, rules: HouseRules) -> list[Json]:
        found = {
            "start_wounded": rules.hp <= rules.wounded_at,
            "short_posts": rules.post_limit < SENTENCE_CHARACTERS,
        }
        facts = rules.model_dump(include={"hp", "wounded_at", "post_limit"})
        return [{"type": "odd_rules", "why": why, **facts} for why, holds in found.items() if holds]

    def start(self, rules: HouseRules, roster: Sequence[Entrant]) -> Fight:
        return Fight(
            players=[Fighter(nick=entrant.nick, team=entrant.team, hp=rules.hp) for entrant in roster]
        )

    def load_case(self, rules: HouseRules, shown: Json) -> Fight:
        return case.load(rules, shown)

    def read(self, rules: HouseRules, state: Fight, seat: int, body: Json) -> tuple[Post, str]:
        """Read a post, with its nicks as their holders spell them.

        `admit` refuses before its shape is read.
        """
        text = body.get("text")
        posts.admit(state.players[seat], counted_length(text) if isinstance(text, str) else 0)
        post, description = super().read(rules, state, seat, body)
        nicks = {field: state.spelled(nick) for field in NICK_FIELDS if (nick := getattr(post, field))}
        return post.model_copy(update=nicks), description

    def facts(self, text: str) -> Json:
        return posts.facts_of(text)

    def warnings(self, rules: HouseRules, state: Fight, seat: int, move: Post, facts: Json) -> list[Json]:
        return warnings.of_offences(rules, state, seat, move, facts)

    def warnings_for(
        self, rules: HouseRules, state: Fight, seat: int, move: Post, facts: Json, entered: Entered
    ) -> list[Json]:
        return warnings.for_master(rules, state, seat, move, facts, entered)

    def post(self, play: Round, seat: int, move: Post, facts: Json) -> bool:
        return posts.take_post(play, seat, move, facts)

    def post_for(self, play: Round, seat: int, move: Post, facts: Json, entered: Entered) -> bool:
        return posts.take_post(play, seat, move, facts, entered)

    def reword(self, play: Round, seat: int, facts: Json, entered: Entered) -> None:
        posts.reword(play, seat, facts, entered)

    def take_back(self, play: Round, seat: int, move: Post | None) -> None:
        posts.take_back(play, seat)

    def take_back_ruling(self, play: Round, name: str) -> None:
        enchanted.take_back(play)

    def acts(self, post: Json) -> bool:
        return bool(post.get("attack") or post.get("hinder"))

    def harms(self, rules: HouseRules, state: Fight, seat: int, post: Json, entered: Entered) -> bool:
        move, text = self.read(rules, state, seat, post)
        return warnings.harms(rules, state, seat, move, self.facts(text), entered)

    def with_faces(self, seen: Sight, nick: str) -> Json:
        move, known = seen.moves[nick], seen.extras.get("faces", {}).get(nick, {})
        return move | {f"{die}_die": known[die] for die in SIDES if die in known and move.get(die)}

    def claim_in(self, text: str) -> Json | None:
        return {"text": enchanted.FLAKE} if enchanted.FLAKE in text else None

    def resolve(self, play: Round) -> None:
        deadline.resolve(play)

    def rule(self, play: Round, ruling: Input) -> None:
        if isinstance(ruling, Correction):
            correct(play, ruling)
        else:
            enchanted.announce(play)

    def clear_move(self, state: Fight, seat: int) -> None:
        now = state.players[seat].now
        now.move = now.declared = now.last_entry = None

    def welcome(self, play: Round, seat: int, *, thaw: bool) -> None:
        """Thaw a substitute's seat, or clear its absences. Under version 1 they were inherited."""
        player = play.state.players[seat]
        if thaw and self.is_frozen(play.state, seat):
            player.status, player.missed = "active", 0
            play.tell("thawed", player=player.nick)
        elif play.version > 1:
            play.tell("fresh_start", player=player.nick, missed=player.missed)
            player.missed = 0

    def is_frozen(self, state: Fight, seat: int) -> bool:
        return state.players[seat].status == "frozen"

    def withdraw(self, play: Round, seat: int) -> None:
        play.state.players[seat].status = "withdrawn"
        health.leave_mid_round(play, seat)
        health.check_end(play, "withdrawal")

    def show(self, state: Fight) -> Json:
        return case.show(state)

    def extras(self, rules: HouseRules, state: Fight, seat: int | None) -> Json:
        found: Json = {
            "announced": state.announced,
            "enchanted_left": state.enchanted_left,
            "enchanted": [player.nick for player in state.players if player.now.enchanted],
        }
        if rules.dice != "deadline":
            found["faces"] = faces.shown(rules, state)
        if seat is not None and state.players[seat].active and not state.result:
            found["targets"] = odds.targets(rules, state, seat)
            found["free_targets"] = odds.free_targets(rules, state, seat)
            bound = offences.bound_to(state.players[seat])
            found["bound_to"] = None if bound is None else state.players[bound].nick
        return found

    def standing(self, state: Fight, seat: int) -> Json | None:
        move = state.players[seat].now.move
        if move is None:
            return None
        named = {
            "attack": move.attack,
            "hinder": move.hinder,
            "cover": move.cover,
            "cover_from": move.cover_from,
        }
        nicks = {part: state.players[index].nick for part, index in named.items() if index is not None}
        return {**nicks, "dodge": move.dodge}

    def expected(self, state: Fight) -> list[int]:
        return [seat for seat, player in enumerate(state.players) if player.active]
