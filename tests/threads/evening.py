"""A forum match on 10 January 2026, whose master hands over posts."""

from roundkeeper.audit.replay import verify
from tests.support import forum
from tests.support.forms import visit
from tests.support.forum import Said, moscow
from tests.support.matches import Played, ok


def time(clock):
    """`15:10` on the first day, or `11 15:10` on another."""
    return moscow(f"2026-01-{clock}" if " " in clock else f"2026-01-10 {clock}")


def said(clock, author, text, edited=None, **more):
    return Said(author, time(clock), text, edited=edited and time(edited), **more)


def tap(page, number, button):
    """Press a button of the row of this number on the inbox's page."""
    return page.send("decide-", number, **{"as": button})


def confirm(page, button="enter"):
    return page.send("confirm", **{"as": button})


def editor(page, number=0):
    """The page on which a row is filled in. Rows that cannot be are not counted."""
    return visit(page.stack, [link for link in page.links if "/inbox/" in link][number])


class Evening(Played):
    def __init__(self, stack, game="snowball", size=4, now="22:10", **options):
        super().__init__(stack, game, size, **{"moves": "forum"} | options)
        if now:
            self.go_to(now)

    def go_to(self, clock):
        self.stack.move_clock(time(clock).timestamp())

    def ask(self, **body):
        return self.rule(f"rounds/{self.stored.current}/thread?lang=en", **body)

    def rows(self, *posts, layout=forum.mybb_html, **body):
        return ok(self.ask(text=layout(posts), **body))["rows"]

    def enter(self, rows, **more):
        for row in rows:
            body = {name: row[name] for name in ("player", "post", "key", "written_at")}
            path = f"{self.api}/rounds/{self.stored.current}/post-for"
            ok(self.stack.request("POST", path, json=body | more, token=self.master))

    def table(self, *posts, layout=forum.mybb_html, **fields):
        return visit(self.stack, f"{self.console}/thread?lang=en").send(paste=layout(posts), **fields)

    def page(self):
        return visit(self.stack, f"{self.console}/inbox?lang=en")

    def inbox(self, round=None):
        path = f"{self.api}/rounds/{self.stored.current if round is None else round}/inbox?lang=en"
        return ok(self.stack.request("GET", path, token=self.master))["rows"]

    @property
    def states(self):
        return [row["state"] for row in self.inbox()]

    def put(self, number, state="entered", **body):
        """Decide on the inbox's row of this number."""
        path = f"rounds/{self.stored.current}/inbox/{self.inbox()[number]['key']}?lang=en"
        return self.rule(path, "PUT", state=state, **body)

    @property
    def moves(self):
        return self.view()["moves"]

    def roll_and_verify(self):
        """Gives the export."""
        ok(self.rule("end-round"))
        self.stack.drain()
        export = self.stack.request("GET", f"{self.api}/export").json()
        assert verify(export).faults == []
        return export

    @property
    def posts(self):
        """The open round's, as nick and move."""
        log = self.stack.operator.matches.log(self.stored, self.stored.current)
        return [(entry.nick, entry.step.move) for entry in log if entry.kind == "post"]
