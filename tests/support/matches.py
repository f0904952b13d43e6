"""A match on either host, driven through its API."""

from random import Random

from roundkeeper.games import registry
from roundkeeper.matches import tokens
from roundkeeper.matches.visibility import match_sight
from tests.support.stack import at

NICKS = [["Аня", "Боря", "Вика", "Даня", "Ева"], ["Глеб", "Женя", "Зоя", "Илья", "Кира"]]


def teams(game="snowball", size=2):
    """A game with roles gets its whole line-up."""
    roles = registry.game(game).roles or [None] * size
    return [
        {
            "name": name,
            "players": [
                {"nick": nicks[index] if index < len(nicks) else f"{name} {index}", "role": role}
                for index, role in enumerate(roles)
            ],
        }
        for name, nicks in zip(["Север", "Юг"], NICKS, strict=True)
    ]


def ok(answer):
    assert answer.status < 300, f"{answer.status} {answer.text}"
    return answer.json() if answer.body else None


def refusal(answer):
    """The code of a refusal, which has to be well-formed problem JSON."""
    problem = answer.json()
    assert 400 <= answer.status < 500, answer.text
    assert answer.headers["content-type"] == "application/problem+json"
    assert problem["status"] == answer.status
    assert problem["detail"]
    return problem["code"]


def collide(match):
    """Two rounds of zlar, at the end of which Боря and Женя have flown into one cell."""
    for moves in (
        [{"enter": {"cell": cell, "height": 1}} for cell in ("Д3", "Ж3")],
        [{"tacts": [{"to": "Е3"}]}] * 2,
    ):
        for nick, move in zip(("Боря", "Женя"), moves, strict=True):
            ok(match.post(nick, **move))
        ok(match.rule("end-round"))
        match.stack.drain()


class Played:
    """Creates a match. `options` go into the request. Methods give raw answers; wrap them in `ok`."""

    def __init__(self, stack, game="snowball", size=2, **options):
        self.stack, self.game = stack, game
        wanted = {"game": game, "teams": teams(game, size), **options}
        self.created = ok(stack.request("POST", "/api/matches", json=wanted, token=stack.operator_token))
        self.id = self.created["id"]
        self.api = f"/api/matches/{self.id}"
        self.master = self.created["master"]["token"]
        self.console = self.created["master"]["link"]
        self.tokens = {nick: issued["token"] for nick, issued in self.created["players"].items()}
        self.links = {nick: issued["link"] for nick, issued in self.created["players"].items()}

    @property
    def stored(self):
        """As the table has it, secrets included."""
        return self.stack.operator.matches.load(self.id).match

    def view(self, nick=None, token=None):
        return ok(self.stack.request("GET", self.api, token=token or self.tokens.get(nick)))

    def post(self, nick, round=None, key=None, **move):
        path = f"{self.api}/rounds/{self.stored.current if round is None else round}/posts"
        headers = {"idempotency-key": key} if key else {}
        return self.stack.request("POST", path, json=move, token=self.tokens[nick], headers=headers)

    def rule(self, route, method="POST", key=None, **body):
        """A request of the master's. A link that it issues to a player is remembered."""
        headers = {"idempotency-key": key} if key else {}
        answer = self.stack.request(
            method, f"{self.api}/{route}", json=body, token=self.master, headers=headers
        )
        issued = answer.json() if answer.status < 300 else {}
        if any(folder in (issued.get("link") or "") for folder in ("/p/", "/s/")):
            self.tokens[issued["nick"]], self.links[issued["nick"]] = issued["token"], issued["link"]
        return answer

    def close_round(self):
        """Move the clock to the deadline, and do all that is due."""
        self.stack.move_clock(at(self.view()["deadline"]))

    def bot_post(self, nick, random):
        """What the game's bot would post in this player's seat, or None."""
        match = self.stored
        sight = match_sight(match, tokens.identify(match, self.tokens[nick]))
        return registry.bot(self.game).play(sight, random) if nick in sight.expected else None

    def play_round(self, seed=0, **more):
        """Everyone moves as the bot would, with `more` (such as `text`) added; then the deadline passes."""
        random = Random(seed)
        for nick in self.tokens:
            if not self.stored.over and (move := self.bot_post(nick, random)) is not None:
                ok(self.post(nick, **move | more))
        if self.stored.over:
            self.stack.drain()
        else:
            self.close_round()

    def play_out(self, **more):
        while not self.stored.over:
            self.play_round(self.stored.version, **more)

    def published(self, name):
        """A page as the site holds it, or None. Over HTTP the api would stand in for a missing one."""
        content = self.stack.page(self.id, name)
        return content if content is None or name.endswith(".png") else content.decode()
