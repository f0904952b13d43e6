"""A followed match, seen through its inbox."""

from roundkeeper.audit.replay import verify
from tests.support.followed import Followed
from tests.support.forms import visit
from tests.support.matches import ok

PRELUDE = (
    "Снег валил с самого утра, и двор притих. За сугробами кто-то шептался, вороны сидели на заборе.\n\n"
)
STORY = PRELUDE + "{} долго смотрит по сторонам, лепит снежок и наконец кидает его в {}. День славный."


class Watched(Followed):
    def __init__(self, stack, forum, game="snowball", size=4, settings=None, **options):
        settings = {"doubt_minutes": 0} | (settings or {})
        super().__init__(stack, forum, game, settings, size=size, **options)

    def edit(self, post, text):
        self.stack.move_clock(self.stack.clock.now() + 60, run=False)
        self.forum.edit(post, text)
        self.wait(300)

    def inbox(self, round=None):
        return self.ask(f"rounds/{self.stored.current if round is None else round}/inbox?lang=en")["rows"]

    def page(self):
        return visit(self.stack, f"{self.console}/inbox?lang=en")

    def put(self, number, state="entered", **body):
        path = f"rounds/{self.stored.current}/inbox/{self.inbox()[number]['key']}?lang=en"
        return self.rule(path, "PUT", state=state, **body)

    @property
    def states(self):
        return [row["state"] for row in self.inbox()]

    @property
    def moves(self):
        return self.view()["moves"]

    @property
    def events(self):
        return [event["type"] for act in self.view()["history"] for event in act.get("events", ())]

    @property
    def holders(self):
        return [one["nick"] for one in self.stored.state["players"] if one["now"]["enchanted"]]

    def play(self):
        """Let the deadline pass, check the export, and give the round's public document."""
        phase = self.stored.current
        self.until_deadline()
        self.wait(60)
        assert verify(self.stack.request("GET", f"{self.api}/export").json()).faults == []
        return ok(self.stack.request("GET", f"/m/{self.id}/rounds/{phase}.json"))
