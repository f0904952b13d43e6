"""A seeded run of followed matches, whose forums fail, repeat, reorder, edit and delete."""

import json
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import count
from random import Random

from roundkeeper.following.record import FOLLOWING
from roundkeeper.matches.visibility import match_sight
from roundkeeper.store.ports import Hint
from tests.aws.queues import Message
from tests.promises.simulation import checks
from tests.promises.simulation.world import World, parts_of_a_run
from tests.support.followed import Followed
from tests.support.http import Response
from tests.support.live_forum import ACCOUNT, CLOSED, OPEN, PASSWORD, LiveForum, Written

RULES = {"snowball": {"hp": 3, "wounded_at": 0}, "zlar": {"rounds": 2}}
FORUM_FAULTS = ("fails", "loses its answer", "repeats", "reorders", "edits", "deletes")
STEPS = 1500


@dataclass
class Said:
    """A player's one post of a round. Each of its versions has words of its own."""

    match: str
    phase: str
    post: Written
    order: str
    versions: list = field(default_factory=list)
    is_deleted: bool = False


@contextmanager
def followed_world(seed, store="dynamodb"):
    random = Random(seed)
    with parts_of_a_run(random, store) as parts, ExitStack() as held:
        forums = [held.enter_context(LiveForum(parts[0].clock, engine)) for engine in ("phpbb", "mybb")]
        yield FollowedWorld(*parts, random, forums)


class FollowedWorld(World):
    rate = 0.07
    """A reading makes dozens of calls, and at the usual rate none would get to its end."""

    def _start_matches(self, forums):
        self.said, self._numbers, self._is_playing, self._down_until = [], count(1), False, 0
        options = {"pace": "chat", "round_minutes": 30, "webhooks": [{"url": f"{self.receiver.url}/live"}]}
        settings = [{"account": ACCOUNT, "reply": True}, {}]
        self.healthy = [
            Followed(self.stack, forum, game, own, rules=RULES[game], **options)
            for forum, game, own in zip(forums, RULES, settings, strict=True)
        ]
        self.witness.lasting_secrets.append(PASSWORD)
        for forum in forums:
            forum.interfere, forum.arrange = self._interfere, self._arrange
            self.witness.lasting_secrets += forum.sessions

    def _forum_strikes(self, fault, chance):
        """A forum goes on misbehaving through the store's lulls."""
        strikes = self._is_playing and self.random.random() < chance
        self._mishaps["forum", fault] += strikes
        return strikes

    def _interfere(self, request, answer):
        if self._forum_strikes("fails", 1 if self.clock.now() < self._down_until else 0.1):
            return self.random.choice(
                [Response(503), Response(200, {}, b"<p>Back soon</p>")][: 1 + (not request.body)]
            )
        response = answer()
        return (
            Response(502)
            if self._forum_strikes("loses its answer", 0.5 if request.body else 0.05)
            else response
        )

    def _arrange(self, page):
        if page and self._forum_strikes("repeats", 0.3):
            page = [*page, self.random.choice(page)]
        return self.random.sample(page, len(page)) if self._forum_strikes("reorders", 0.3) else page

    def play(self, steps=STEPS):
        actions = {self._write: 10, self._edit: 2, self._delete: 1.2, self._roll: 3, self.people.look: 0.3}
        actions |= {self._deliver: 12, self._sweep: 3, self._idle: 3, self._to_deadline: 1.5, self.lull: 1}
        self._is_playing = True
        for _ in range(steps):
            running = [one for one in self.healthy if not self.witness.latest[one.id].over]
            if not running:
                break
            self._storm(True)
            self._focus = self.random.choice(running)
            self.random.choices([*actions], [*actions.values()])[0](self._focus)
        self._is_playing = False
        self._catch_up()

    def _open_posts(self, played):
        """None once it is too late to write."""
        match = self.witness.latest[played.id]
        if match.over or not match.phase.opened + 1 < self.clock.now() < match.deadline - 1:
            return None
        return [one for one in self.said if (one.match, one.phase) == (played.id, match.current)]

    def _text(self, played, said):
        said.versions.append(words := f"said{next(self._numbers)}x")
        if played.game == "snowball":
            return f"{said.order}\n{words}"
        self.witness.lasting_secrets.append(plan := f"plan{next(self._numbers)}x")
        return f"{said.order}\n\n{plan}\n\nОписание: {words}"

    def _write(self, played):
        if (posts := self._open_posts(played)) is None:
            return
        match, written = self.witness.latest[played.id], {one.post.author for one in posts}
        silent = [one for one in match.seats if one.nick in set(match_sight(match).expected) - written]
        person = self.random.choice(silent or [None])
        if person and (order := played.order_of(person.nick, self.random)):
            post = played.forum.write(person.nick, "", CLOSED[person.team] if played.game == "zlar" else OPEN)
            self.said.append(said := Said(played.id, match.current, post, order))
            post.text = self._text(played, said)

    def _standing_post(self, played):
        return self.random.choice(
            [one for one in self._open_posts(played) or () if not one.is_deleted] or [None]
        )

    def _edit(self, played):
        if said := self._standing_post(played):
            self._mishaps["forum", "edits"] += 1
            played.forum.edit(said.post, self._text(played, said))

    def _delete(self, played):
        if said := self._standing_post(played):
            self._mishaps["forum", "deletes"] += 1
            played.forum.posts.remove(said.post)
            said.is_deleted = True

    def _roll(self, played):
        """The master comes only when the follower has left the dice to them."""
        match = self.witness.latest[played.id]
        if match.phase.wait_cause in ("nobody", "outage"):
            self.people.ask("POST", f"{played.api}/end-round", played.master, {"round": match.current})

    def _idle(self, _):
        self.wire.land_late_writes()
        self.clock.sleep(self.random.uniform(5, 150))

    def _to_deadline(self, played):
        left = self.witness.latest[played.id].deadline - self.clock.now()
        self.wire.land_late_writes()
        self.clock.sleep(max(0, left - 2))
        self._write(played)
        self._edit(played)
        self._down_until = self.clock.now() + self.random.choice([0, 100, 400])
        self.clock.sleep(6)
        self._sweep()

    def _overtake(self):
        self._overtaking, played = True, self._focus
        self.clock.sleep(self.random.choice([0, 0.5, 4]))
        worker, record = self.random.choice([("courier", FOLLOWING), ("referee", "match")])
        self._write(played)
        self._run(worker, [Message(Hint(played.id, record).body)])
        self._overtaking = False

    def _is_hopeless(self, hint):
        return False

    def waiting(self, until):
        return list(self.stack.operator.table.due(until))


def posts_count(world, played, hold):
    """A post that stayed on the forum is its author's move, with its last timed words and no others."""
    for said in (one for one in world.said if one.match == played.id):
        moves = json.loads(played.published(f"rounds/{said.phase}.json"))["moves"]
        move = moves.get(said.post.author, {})
        found = [words for words in move.get("text", "").split() if words.startswith("said")]
        is_exact = said.post.edited is not None and not said.is_deleted
        allowed = [[words] for words in said.versions[-1 if is_exact else 0 :]] + [[]] * said.is_deleted
        hold(found in allowed, f"{said} counts as {move}")


def reports_are_posted_once(world, played, hold):
    checks.all_is_published(world, played, hold)
    for phase in played.stored.resolved if played.record.reply else ():
        posted = sum(f"/rounds/{phase}.html" in text for text in played.forum.by_referee())
        hold(posted == 1, f"the report of {phase} is on the forum {posted} times")


def secrets_are_kept(world, played, hold):
    for text in played.forum.by_referee():
        world.witness.shown("the open topic", text)
    checks.logs_hold_no_secret(world, played, hold)


PROMISES = checks.PROMISES | {
    1: posts_count,
    3: reports_are_posted_once,
    4: checks.nothing_is_left_or_crashed,
    5: secrets_are_kept,
}
