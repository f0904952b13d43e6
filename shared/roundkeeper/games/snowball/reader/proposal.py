"""Turns what was found in a post into the post to enter, and the doubts about it."""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from roundkeeper.games.names import Names
from roundkeeper.games.protocol import MAX_TEXT, Sight
from roundkeeper.games.reading import Doubt, Reading
from roundkeeper.games.snowball.reader import faces, orders, story
from roundkeeper.games.snowball.reader.prose import (
    Deed,
    Sides,
    Word,
    clauses_of,
    has,
    has_tag,
    says,
    words_of,
)
from roundkeeper.games.snowball.reader.vocabulary import WORDS
from roundkeeper.games.snowball.rules.posts import facts_of
from roundkeeper.models import Json
from roundkeeper.text import tidy
from roundkeeper.words import Words

SHORT_POST_WORDS = 25
SHORT_TALE_WORDS = 15
"""The same for several sentences that never say "I do": their «он» may be any player who was named."""
READINGS_KEPT = 512
FIRST_ACTION = ("attack", "hinder")
HEROISM = ("cover", "cover_from")
_STYLE_TAG = re.compile(
    r"\[/?(?:[biu]|color|size|font|align|left|right|center|justify|indent|hr|dice(?=\]))(?:=[^\]\n]{0,40})?\]",
    re.IGNORECASE,
)


def read_text(text: str, sight: Sight, w: Words) -> Reading:
    facts = facts_of(text := tidy(text))
    if facts["length"] > MAX_TEXT:
        return Reading(doubts=[Doubt(w("reader.too_long", limit=MAX_TEXT), code="too_long")])
    if not facts["described"]:
        return Reading({"text": text} if facts["flake"] else None, text=text)
    found = _read(text, _Scene.of(sight), claims=facts["flake"])
    doubts = [Doubt(w(f"reader.{one.code}"), one.words, one.code) for one in found.doubts]
    return replace(found, post=found.post and dict(found.post), doubts=doubts)


class _Scene(NamedTuple):
    """All that a reading depends on beside the post's text. Other players' moves are no part of it."""

    roster: tuple[tuple[str, tuple[str, ...]], ...]
    """Each nick, with its other names."""
    sides: Sides
    standing: tuple[tuple[str, str | bool], ...]
    has_right: bool
    has_forum_dice: bool

    @classmethod
    def of(cls, sight: Sight) -> "_Scene":
        sides = Sides.of(sight)
        move, team = sight.moves.get(sides.me, {}), sight.players[sides.me]["team"]
        return cls(
            tuple((nick, tuple(sight.names.get(nick, ()))) for nick in sight.players),
            sides,
            tuple((name, move[name]) for name in (*FIRST_ACTION, *HEROISM, "dodge") if name in move),
            any(right["team"] == team for right in sight.state["free_attacks"]),
            sight.rules.dice == "forum",
        )


@lru_cache(READINGS_KEPT)
def _read(text: str, scene: _Scene, *, claims: bool) -> Reading:
    """The reading, with its doubts not yet worded. Cached, since each tap on an inbox shows all its posts."""
    found = _Proposal(text, scene)
    post = found.post(claims)
    doubts = [Doubt("", words, code) for words, code in found.doubts.items()]
    return Reading(post, doubts, text, list(found.lines), bool(found.lines), found.names)


@lru_cache(1)
def _names(players: tuple[tuple[str, tuple[str, ...]], ...]) -> Names:
    """The finder of these players' names. Cached, since a thread has many posts and one roster."""
    return Names(dict(players), dict(players))


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: re.sub(".", " ", found[0]), text)


def _is_short(words: list[Word]) -> bool:
    spelt = [word for clause in clauses_of(words) for word in clause]
    stops = (word for word in words if word.plain in set(".!?…\n"))
    has_sentences = any(spelt[0].start < stop.start < spelt[-1].start for stop in stops if spelt)
    is_tale = has_sentences and not has_tag(spelt, "1per")
    return len(spelt) <= (SHORT_TALE_WORDS if is_tale else SHORT_POST_WORDS)


class _Proposal:
    def __init__(self, text: str, scene: _Scene) -> None:
        self.text, self.scene, self.sides, self.standing = text, scene, scene.sides, dict(scene.standing)
        self.doubts: dict[str, str] = {}
        """The code of each doubt, by the words that cast it."""
        self.names: dict[str, str] = {}
        self.rolls = list(faces.ROLL.finditer(plain := _blanked(_STYLE_TAG, text)))
        self.prose = _blanked(faces.ROLL, plain)
        words = list(words_of(self.prose, _names(scene.roster)))
        d6s = [roll.start() for roll in self.rolls if faces.field_of(roll) == "attack_die"]
        self.lines = dict(orders.order_lines(plain, words, d6s))
        ordering = {word for line in self.lines.values() for word in line}
        self.description = [word for word in words if word not in ordering]
        self.is_short = _is_short(self.description)
        self.said = [word for word in words if self.is_short or word in ordering]
        """The words that must all be accounted for, which those of a story need not be."""

    def post(self, claims: bool) -> Json | None:
        deeds = self._deeds()
        beside = self._beside_a_free_attack(deeds)
        parts = self._parts(beside or deeds)
        if deeds or self.standing:
            self._doubt("retracted", self._with(WORDS["takebacks" if self.lines else "retractions"]))
        if claims and not deeds and (not self._with(WORDS["handling"]) or says(self.said, {"?"})):
            self._doubt("unread", clauses_of(self.description)[:1])
        post = (not beside and self._free_attack(parts)) or self._added_up(parts)
        rolled = self._faces(post, deeds) if self.scene.has_forum_dice else {}
        return {**post, **rolled, "text": self.text} if parts or rolled or claims else None

    def _with(self, lemmas: Set[str]) -> list[list[Word]]:
        return [clause for clause in clauses_of(self.said) if has(clause, lemmas)]

    def _doubt(self, code: str, clauses: Iterable[list[Word]]) -> None:
        for clause in clauses:
            self.doubts.setdefault(self.text[clause[0].start : clause[-1].end], code)

    def _deeds(self) -> list[Deed]:
        words, lines = self.description, list(self.lines.values())
        ordered, told = orders.ordered_deeds(lines, self.sides), list(story.find_deeds(words, self.sides))
        if any(deed.target for deed in ordered) or (
            ordered and any(has(x, WORDS["headings"]) for x in lines)
        ):
            # The description casts doubt only if it surely tells something else.
            last = [deed for deed in told if deed.target and not deed.doubt][-1:]
            named = {(deed.part, deed.target) for deed in ordered}
            self._doubt("contradicted", [one.clause for one in last if (one.part, one.target) not in named])
            return ordered + self._about_not_dodging(told)
        # Scenery that names nobody and tells of no other action makes no story of «Кидаю в Глеба».
        is_one = len(told) == 1 and not told[0].doubt and has_tag(told[0].clause, "1per")
        if not self.is_short and not (is_one and all(w is told[0].word for w in words if w.nicks)):
            return story.guess(words, told, self.sides, beside_a_dodge=bool(ordered)) + ordered
        self._doubt("stray", strays := story.strays(words, told, self.sides, bool(ordered)))
        if ordered or any(deed.target for deed in told):
            # A move dodges unless it says otherwise, so its dodge need not be sure.
            told = [one for one in told if one.part != "dodge" or one.doubt in ("", "negated", "refused")]
        return told + ordered or (story.last_opponent(words, self.sides) if strays else [])

    def _about_not_dodging(self, told: list[Deed]) -> list[Deed]:
        """What a description adds to an order by refusing to dodge. Only a short one's «я» is sure."""
        denied = [one for one in told if one.part == "dodge" and one.doubt in ("refused", "negated")]
        found = [
            one for one in denied if has(one.clause, WORDS["dodging"]) and not has_tag(one.clause, "past")
        ]
        unsure = [one.clause for one in found if not (self.is_short and has_tag(one.clause, "1per"))]
        self._doubt("contradicted", unsure)
        return found

    def _parts(self, deeds: list[Deed]) -> Json:
        parts = self._action(deeds, FIRST_ACTION) | self._action(deeds, ["cover"])
        covers = [w for one in deeds if one.part == "cover" for w in one.clause if w.nicks and w.is_thrower]
        throwers = [self.sides.aim("cover_from", [word], word) for word in covers if "cover" in parts]
        dodges = [deed for deed in deeds if deed.part == "dodge"]
        for deed in deeds:
            if deed.part in ("", "dodge") and deed.doubt and (deed.doubt != "refused" or len(dodges) > 1):
                self._doubt("negated" if deed.doubt == "refused" else deed.doubt, [deed.clause])
        parts |= {"dodge": any(deed.doubt != "refused" for deed in dodges)} if dodges else {}
        return parts | self._action(throwers, ["cover_from"])

    def _action(self, deeds: list[Deed], parts: Sequence[str]) -> Json:
        """The move's field for the likeliest deed of these parts. A deed that says otherwise casts doubt."""
        deeds = [deed for deed in deeds if deed.part in parts]
        aimed = [deed for deed in deeds if deed.target and deed.doubt != "negated"]
        best = max(reversed(aimed), key=lambda deed: (not deed.doubt, deed.weight), default=None)
        for deed in deeds:
            # «Замахиваюсь и кидаю в Глеба» says one thing twice.
            is_same = not deed.word or bool(best and deed.word.nicks and deed.target == best.target)
            if not (best and is_same and deed.part == best.part) or best.doubt or deed.doubt == "negated":
                self._doubt(deed.doubt or ("several" if deed.target else "no_target"), [deed.clause])
            if deed.word and (deed is best or not best):
                self.names[deed.part] = self.text[deed.word.start : deed.word.end].lstrip("@")
        return {best.part: best.target} if best else {}

    @cached_property
    def _free_clauses(self) -> list[list[Word]]:
        extra = [one for one in self._with(WORDS["extra"]) if has(one, {"атака", "бросок"})]
        return self._with(WORDS["free"]) + extra

    def _beside_a_free_attack(self, deeds: list[Deed]) -> list[Deed]:
        """The other deeds of a post that aims both a free attack and a move. A post can enter only one."""
        clauses = self._free_clauses
        others = [deed for deed in deeds if not any(deed.word in clause for clause in clauses)]
        if len(others) == len(deeds) or not any(deed.target and deed.word for deed in others):
            return []
        self._doubt("free" if self.scene.has_right else "no_right", clauses)
        return others

    def _free_attack(self, parts: Json) -> Json:
        clauses = self._free_clauses
        if not self.scene.has_right:
            self._doubt("no_right", clauses)
            return {}
        if not clauses or set(parts) != {"attack"} or self._with(WORDS["ordinary"] | {"не"}):
            self._doubt("free", clauses or (self._with(WORDS["rights"]) if "attack" in parts else ()))
        return {"free_attack": parts["attack"]} if clauses and "attack" in parts else {}

    def _added_up(self, parts: Json) -> Json:
        """The standing move with these parts added.

        Each replaces the earlier first action, cover or dodge.
        """
        kept = [name for group in (FIRST_ACTION, HEROISM) if not parts.keys() & group for name in group]
        standing = {name: self.standing[name] for name in [*kept, "dodge"] if name in self.standing}
        return {"dodge": True, **standing, **parts}

    def _faces(self, post: Json, deeds: list[Deed]) -> Json:
        rolled, unsure = faces.read_faces(self.rolls, deeds)
        # A short line under a story may be a roll in words that are not known.
        lines = [line for line in self.prose.split("\n") if self.is_short or len(line.split()) < 6]
        lines += [self.prose[start:end] for start, end in self.lines]
        unsure += faces.UNREAD.findall(self.prose)
        unsure += faces.HINT.findall("\n".join(lines)) if deeds and len(rolled) < 2 else []
        self.doubts |= dict.fromkeys(unsure + [""] * ("free_attack" in post and "dodge_die" in rolled), "die")
        if "attack_die" in rolled and not post.keys() & {"attack", "free_attack"}:
            del rolled["attack_die"]
            # §3 has a hindrance rolled too, but that face is of no use.
            self.doubts |= {} if "hinder" in post else {"": "die_alone"}
        return rolled
