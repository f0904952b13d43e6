"""What players, masters and onlookers do. Their requests may get no answer, and they may try again."""

from itertools import count

from roundkeeper.games import registry
from roundkeeper.matches import tokens
from roundkeeper.matches.visibility import match_sight
from roundkeeper.times import stamp
from tests.promises.simulation.witness import Post
from tests.promises.wire import Killed
from tests.support.matches import ok


class People:
    def __init__(self, stack, witness, random):
        self._stack, self._witness, self._random = stack, witness, random
        self._numbers = count(1)

    def ask(self, method, path, token=None, body=None, tries=3):
        """The answer or None, and whether an attempt before it went unanswered."""
        headers = {"idempotency-key": f"key-{next(self._numbers)}"}
        for attempt in range(tries):
            try:
                answer = self._stack.request(method, path, json=body, token=token, headers=headers)
            except Killed:
                continue
            if answer.status < 500:
                return answer, attempt > 0
        return None, True

    def post(self, played):
        match, random = self._witness.latest[played.id], self._random
        nicks = [nick for nick in match_sight(match).expected if nick in played.tokens]
        if not nicks:
            return
        token = played.tokens[nick := random.choice(nicks)]
        sight, bot = match_sight(match, tokens.identify(match, token)), registry.bot(played.game)
        move = bot.play(sight, random) or dict(sight.moves.get(nick, {}))
        post = Post(played.id, match.current, nick, f"said{next(self._numbers)}x", self._stack.clock.now())
        self._witness.posts[post.words] = post
        move["text"] = f"{move.get('text', '')} {post.words}"
        path = f"{played.api}/rounds/{post.phase}/posts"
        answer, in_doubt = self.ask("POST", path, token, move, tries=random.randint(1, 3))
        if answer and answer.status < 300:
            post.outcome = "acknowledged"
        elif not in_doubt:
            post.outcome = "refused"

    def note(self, played):
        words = f"noted{next(self._numbers)}x"
        self._witness.lasting_secrets.append(words)
        self.ask(
            "POST", f"{played.api}/notes", self._random.choice([*played.tokens.values()]), {"text": words}
        )

    def look(self, played):
        path = played.api + self._random.choice(["", "/export", "/forum"])
        answer, _ = self.ask("GET", path, self._random.choice([None, played.master]), tries=1)
        if answer:
            self._witness.shown(path, answer.text)

    def rule(self, played):
        match, random = self._witness.latest[played.id], self._random
        if match.over:
            return
        phase = random.choice([*match.resolved, match.current])
        narration = {"part": random.choice(["opening", "closing"]), "text": f"told{next(self._numbers)}x"}
        rulings = [
            ("POST", "pause", {}),
            ("POST", "end-round", {"round": match.current}),
            ("PUT", "deadline", {"deadline": stamp(self._stack.clock.now() + random.choice([2, 90, 900]))}),
            ("PUT", f"rounds/{phase}/narration", narration),
            ("POST", "announce", {"announce": "enchanted", "at": "random"}),
        ]
        if match.paused:
            rulings = [("POST", "resume", {})]
        elif any(not one["awarded"] for one in match_sight(match).extras.get("collisions", [])[:1]):
            rulings = [("POST", "penalty", {"collision": 1, "team": "a"})]
        method, name, body = random.choice(rulings)
        self.ask(method, f"{played.api}/{name}", played.master, body)

    def stage_collision(self, played):
        """Bots seldom collide, and only a collision leads to an interlude."""
        together = {"cell": "Е1", "height": 2}
        ok(played.rule("end-round"))
        ok(played.rule("correct", players={"Боря": together, "Женя": together}))
        ok(played.rule("end-round"))

    def erase(self, played):
        self.ask("DELETE", played.api, played.master)
