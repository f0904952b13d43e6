"""A season on either host, driven through its API."""

from roundkeeper.games import registry
from tests.support.matches import Played, ok
from tests.support.stack import at

NAMES = ["Львы", "Змеи", "Вороны", "Барсуки"]
NICKS = [["Аня", "Боря"], ["Глеб", "Даша"], ["Женя", "Зоя"], ["Илья", "Кира"]]
FIRST_START = "2026-01-10T15:00:00Z"
"""18:00 in Moscow, on the day on which the tests' clock starts."""


def clubs(count=4, game="snowball", size=2):
    roles = registry.game(game).roles or [None] * size

    def nick(team, seat):
        return NICKS[team][seat] if team < len(NICKS) and seat < 2 else f"Игрок {team + 1}-{seat + 1}"

    return [
        {
            "name": NAMES[team] if team < len(NAMES) else f"Дом {team + 1}",
            "players": [{"nick": nick(team, seat), "role": role} for seat, role in enumerate(roles)],
        }
        for team in range(count)
    ]


def request(count=4, game="snowball", size=2, **options):
    usual = {"title": "Зимний кубок", "game": game, "format": "cup", "starts_at": FIRST_START}
    return usual | {"teams": clubs(count, game, size)} | options


class Run:
    """Creates a season. `options` go into the request. `rule` gives raw answers; wrap them in `ok`."""

    def __init__(self, stack, count=4, game="snowball", size=2, token=None, **options):
        self.stack, self.game = stack, game
        wanted = request(count, game, size, **options)
        self.created = ok(
            stack.request("POST", "/api/seasons", json=wanted, token=token or stack.operator_token)
        )
        self.id = self.created["id"]
        self.api = f"/api/seasons/{self.id}"
        self.director, self.desk = self.created["director"]["token"], self.created["director"]["link"]
        self.tokens = {nick: issued["token"] for nick, issued in self.created["players"].items()}
        self.links = {nick: issued["link"] for nick, issued in self.created["players"].items()}
        stack.drain()

    def view(self):
        return ok(self.stack.request("GET", self.api))

    def fixture(self, number):
        return self.view()["fixtures"][number - 1]

    def table(self):
        return [(line["team"], line["points"]) for line in self.view()["standings"]]

    def rule(self, route, method="POST", key=None, **body):
        """A request of the director's. The links that it issues to players are remembered."""
        headers = {"idempotency-key": key} if key else {}
        answer = self.stack.request(
            method, f"{self.api}/{route}", json=body, token=self.director, headers=headers
        )
        for nick, issued in (answer.json()["players"] if answer.status < 300 else {}).items():
            self.tokens[nick], self.links[nick] = issued["token"], issued["link"]
        self.stack.drain()
        return answer

    def match(self, number):
        """The fixture's match, played with the season's links."""
        match = Played.__new__(Played)
        match.stack, match.game, match.id = self.stack, self.game, self.fixture(number)["match"]
        match.api, match.master = f"/api/matches/{match.id}", self.director
        nicks = {person.nick for person in match.stored.everyone}
        match.tokens = {nick: token for nick, token in self.tokens.items() if nick in nicks}
        match.links = {nick: f"/p/{match.id}/{token}" for nick, token in match.tokens.items()}
        return match

    def begin(self, number):
        """Wait for the fixture's start, and give its match."""
        self.stack.move_clock(max(self.stack.clock.now(), at(self.fixture(number)["starts_at"])))
        return self.match(number)

    def win(self, number, team):
        """Its opponents give up."""
        match = self.begin(number)
        ok(match.rule("forfeit", team="b" if self.fixture(number)["teams"][0] == team else "a"))
        self.stack.drain()
        return match

    def draw(self, number):
        """Nobody comes, so in the snowball fight all freeze at once."""
        match = self.begin(number)
        while not match.stored.over:
            match.close_round()
        assert match.stored.result == "draw"
        return match

    def play_all(self, decide):
        """`decide` is given two teams' names, and names the winner, or None for a draw."""
        while ready := [
            one
            for one in self.view()["fixtures"]
            if one["starts_at"] and not one["decided"] and not one["waits"]
        ]:
            one = min(ready, key=lambda one: one["starts_at"])
            winner = decide(*one["teams"])
            self.win(one["number"], winner) if winner else self.draw(one["number"])

    def published(self, name):
        content = self.stack.page(f"season-{self.id}", name)
        return content if content is None or name.endswith(".png") else content.decode()
