"""A match that follows a stand-in forum."""

from roundkeeper.following import record
from tests.support.live_forum import ACCOUNT
from tests.support.matches import Played, ok

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


class Followed(Played):
    """`settings` go to `PUT following`. A game with secret moves gets closed topics and the account."""

    def __init__(self, stack, forum, game="snowball", settings=None, **options):
        super().__init__(stack, game, moves="forum", **options)
        self.forum, is_closed = forum, game == "zlar"
        wanted = {"topics": forum.topics(closed=is_closed), **({"account": ACCOUNT} if is_closed else {})}
        self.first_answer = ok(self.follow(**wanted | (settings or {})))
        stack.drain()

    def follow(self, **settings):
        return self.rule("following", "PUT", **settings)

    def ask(self, route):
        return ok(self.stack.request("GET", f"{self.api}/{route}", token=self.master))

    @property
    def record(self):
        return record.key(self.id).read(self.stack.operator.table)

    @property
    def problems(self):
        return [topic["problem"] for topic in self.ask("following?lang=en")["topics"]]

    @property
    def moved(self):
        return sorted(self.view()["moved"])

    def wait(self, seconds):
        self.stack.move_clock(self.stack.clock.now() + seconds)

    def until_deadline(self, offset=0):
        self.stack.move_clock(self.stored.deadline + offset)

    def order_of(self, nick, random):
        """What the game's bot would write, or None. It cannot see who enters where, so it reads the forum."""
        while (move := self.bot_post(nick, random)) is not None:
            order = in_words(self.game, move)
            if "enter" not in move or not any(post.text.startswith(order) for post in self.forum.posts):
                return order
        return None

    def say(self, *posts, **where):
        """Each is an author and their words. They are written a minute apart, and then read."""
        written = []
        for author, text in posts:
            self.stack.move_clock(self.stack.clock.now() + MINUTE, run=False)
            written.append(self.forum.write(author, text, **where))
        self.wait(5 * MINUTE)
        return written


def in_words(game, move):
    """A bot's move as a player would write it on the forum."""
    if game == "snowball":
        return f"Атака: {move['attack']}" if move.get("attack") else "Уворот"
    if entry := move.get("enter"):
        return f"Выхожу на {entry['cell']}, высота {entry.get('height', 2)}"
    return "\n".join(f"{n} такт: {_tact(tact)}" for n, tact in enumerate(move.get("tacts") or [{}], 1))


def _tact(orders):
    parts = [f"лечу на {orders['to']}"] if orders.get("to") else []
    parts += [f"высота {orders['height']}"] if orders.get("height") else []
    parts += [f"бью в {orders['shoot']}"] if orders.get("shoot") else []
    return ", ".join(parts) or "стою"
