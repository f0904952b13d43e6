"""A player who does random things on two devices, and the two rules of their page.

1. Nothing typed or tapped is lost until the player sends or discards it.
2. The page says which move stands, with its description, and whether the form differs from it.

Without JavaScript a page is only as new as its last load, and a reload empties the form.
"""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from playwright.sync_api import Error

from roundkeeper.games import registry
from roundkeeper.matches import tokens
from roundkeeper.matches.visibility import match_sight
from roundkeeper.refusal import Refused
from roundkeeper.text import tidy
from roundkeeper.words import Words
from tests.support.line import Line
from tests.support.matches import Played

ME = "Боря"
SETTLING_SECONDS = 15
RULES = {"snowball": {"hp": 99, "post_limit": 60}, "zlar": {"zlar_from": 30}}
LOOK = """() => {
  const seen = (one) => one?.checkVisibility({ visibilityProperty: true });
  const text = (id) => (seen(document.getElementById(id)) ? document.getElementById(id).innerText : "");
  const notices = [...document.querySelectorAll("#unsent > div, #missed, #error")].filter(seen);
  return {
    ...Object.fromEntries(["deadline", "standing", "differs", "receipt"].map((id) => [id, text(id)])),
    form: document.forms.move ? Object.fromEntries(new FormData(document.forms.move)) : null,
    boxes: [...document.querySelectorAll("textarea")].map((one) => one.value),
    notices: notices.map((one) => one.innerText),
    busy: document.readyState !== "complete" || Boolean(document.querySelector("[aria-busy]")),
  };
}"""


@dataclass(frozen=True)
class Entered:
    """What a form held: a move in words with its description, or the text of another box."""

    box: str
    text: str
    words: str = ""
    phase: str = ""


class Device:
    def __init__(self, page, link, script):
        self.page, self.script, self.line = page, script, Line(page, link)
        self.owed = set()
        self.look = None
        self.is_fresh = True
        """Whether the page can know all that the server does."""
        self.went_back = False
        page.goto(link)

    def gives_up(self, box, text):
        self.owed = {one for one in self.owed if (one.box, one.text) != (box, tidy(text))}

    def edits(self, box="text"):
        self.gives_up(box, self.look["form"].get(box, ""))


class Restless:
    def __init__(self, server, visitors, game, seed, script):
        self.random, self.game, self.face = Random(seed), game, registry.face(game)
        self.w, self.numbers, self.story = Words("ru", registry.folder(game)), count(1), []
        self.match = Played(server, game, size=3, rules=RULES[game], pace="chat")
        self.sent = set()
        if game == "zlar":
            self.match.close_round()
        link = self.match.links[ME]
        self.devices = [Device(visitors(java_script_enabled=one), link, one) for one in (script, True)]

    def run(self, steps):
        for device in self.devices:
            self._check(device)
        for _ in range(steps):
            device = self.random.choices(self.devices, (4, 1))[0]
            deeds = self._deeds(device)
            deed = self.random.choices(list(deeds), list(deeds.values()))[0]
            self.story.append(f"{self.devices.index(device)} {deed.__name__}")
            for one in self.devices:
                one.is_fresh = one.script and not one.line.is_cut
            deed(device)
            if self.match.stored.over:
                break
            for one in self.devices:
                self._check(one)
        return len(self.story)

    def _deeds(self, device):
        """With their weights."""
        deeds = {self.deadline: 2, self.ruling: 2}
        if device.line.is_cut:
            deeds[self.reconnect] = 6
        else:
            deeds |= {self.reload: 2, self.back: 2}
        if device.look["form"]:
            deeds |= {self.type: 5, self.tap: 6, self.undo: 2, self.send: 4, self.post_beside: 2}
            deeds |= {self.lose_request: 2, self.lose_answer: 2}
        if device.script:
            deeds[self.answer_notice] = 2
        elif device.look["form"]:
            deeds[self.recheck] = 2
        return deeds

    # What the player does

    def type(self, device):
        boxes = device.page.locator("textarea:visible:not([readonly], [name=typed])").all()
        box = self.random.choice([device.page.locator("[name=text]"), *boxes])
        device.edits(box.get_attribute("name"))
        box.fill(f"{box.input_value()} слово{next(self.numbers)}{self.random.choice(['', ' ', chr(10)])}")

    def tap(self, device):
        device.edits()
        if self.game == "snowball":
            self._click(device, "#move [name=first]:enabled, #move [name=dodge]")
        elif device.script:
            self._click(device, ".pad [data-place] > rect:first-child", ".leg [type=radio]:enabled")
        else:
            select = device.page.locator("[name=to1], [name=to0]").first
            select.select_option(index=self.random.randrange(select.locator("option").count()))

    def undo(self, device):
        device.edits()
        if self.game == "zlar":
            self._click(device, ".undo:enabled:visible")
        box = device.page.locator("[name=text]")
        box.fill(box.input_value().rstrip().rpartition(" ")[0])

    def _click(self, device, *choices):
        found = [one for one in (device.page.locator(choice).all() for choice in choices) if one]
        if found:
            self.random.choice(found[0] if self.random.random() < 0.8 else found[-1]).dispatch_event("click")

    def send(self, device, button="#send"):
        page = device.page
        if button == "#send" and page.locator("#move :invalid").count():
            return
        self._press(device, button)
        if not device.line.is_cut and page.locator("#error").count():
            # A refused move is told in words once.
            self._check(device)
            device.owed = {replace(one, words="") for one in device.owed}
        if not device.line.is_cut and page.locator("#question").count() and self.random.random() < 0.8:
            self._check(device)
            self._press(device, "[name=confirmed]")

    def _press(self, device, button):
        page = device.page
        if device.script:
            page.click(button)
            self._until(lambda: self._look(device))
            return
        with page.expect_event("framenavigated"):
            page.click(button, no_wait_after=True)
        page.wait_for_load_state()
        device.is_fresh, device.went_back = True, False

    def recheck(self, device):
        self._press(device, "#as-of button")

    def post_beside(self, device):
        if device.page.locator("[value=free]").count():
            self._click(device, "[name=free_attack]:enabled")
        buttons = [f"button[value={one}]" for one in ("claim", "free", "note")]
        if offered := [one for one in buttons if device.page.locator(one).count()]:
            self.send(device, self.random.choice(offered))

    def lose_request(self, device):
        device.line.cut()
        self._send_in_vain(device)

    def lose_answer(self, device):
        device.line.cut(after_a_post=True)
        self._send_in_vain(device)

    def _send_in_vain(self, device):
        self.send(device)
        device.is_fresh = False
        if not device.script or self.random.random() < 0.5:
            self.reconnect(device)
        if not device.script and device.page.url.startswith("chrome-error"):
            self._go_back(device)

    def reconnect(self, device):
        device.line.mend()
        device.is_fresh = device.script

    def back(self, device):
        device.page.goto(f"{self.match.stack.url}/m/{self.match.id}/rules.html")
        self._go_back(device)

    def _go_back(self, device):
        # Without JavaScript a page from the browser's cache is as old as it says.
        is_cached = self.random.random() < 0.5
        device.page.go_back(cached=is_cached)
        device.is_fresh, device.went_back = device.script or not is_cached, not device.script
        if not device.script:
            # The browser brings back the boxes that are still there, and of the taps those that still fit.
            names = device.page.evaluate(LOOK)["form"] or {}
            device.owed = {replace(one, words="") for one in device.owed if one.box in names}
            device.owed = {
                one for one in device.owed if one.text == tidy(device.look["form"].get(one.box, ""))
            }

    def reload(self, device):
        if device.script:
            device.page.reload()
        else:
            device.page.goto(self.match.links[ME])
            device.owed, device.is_fresh, device.went_back = set(), True, False

    def answer_notice(self, device):
        buttons = device.page.locator("#unsent button:visible, .discard:visible").all()
        if not buttons:
            return
        button = self.random.choice(buttons)
        kind, notice = (
            button.get_attribute("class"),
            button.evaluate("(one) => one.closest('.note').innerText"),
        )
        self.story[-1] += f" {kind}"
        if "discard" in kind:
            device.edits()
        elif "put-back" not in kind:
            device.owed = {one for one in device.owed if (one.words or one.text) not in notice}
        button.click()

    # What happens meanwhile

    def deadline(self, _):
        self._note_what_was_sent()
        for nick in self.match.tokens if self.game == "snowball" else ():
            if nick != ME:
                self.match.post(nick, dodge=True)
        self.match.close_round()
        if self.game == "snowball":
            self.match.rule("correct", player=ME, status="active")

    def ruling(self, _):
        rule, choice = self.match.rule, self.random.choice
        if self.game == "snowball":
            target = choice(["Глеб", "Женя"])
            answer = choice(
                [
                    lambda: rule("announce", announce="enchanted"),
                    lambda: rule("correct", team="a", free_attacks=choice([0, 1, 1])),
                    lambda: rule("correct", player=target, status=choice(["frozen", "active"])),
                ]
            )()
        else:
            spot = {"cell": choice(["Ж3", "Ж4", "Д6"]), "height": choice([1, 2, 3])}
            answer = rule("correct", players={ME: spot})
        if answer.status < 300:
            # The form drops or bends taps that the ruling has made impossible.
            for device in self.devices:
                device.owed = {replace(one, words="") for one in device.owed}

    # The rules

    def _note_what_was_sent(self):
        view = self.match.view(ME)
        for entry in view["history"]:
            if entry.get("nick") == ME and entry["type"] in ("post", "note"):
                words = self.face.describe(entry["move"], self.w) if "move" in entry else ""
                self.sent.add((entry.get("text", ""), words))
        return view

    def _until(self, holds):
        """The page has its own requests to finish."""
        end = time.monotonic() + SETTLING_SECONDS
        while True:
            try:
                return holds()
            except (AssertionError, Error) as error:
                if time.monotonic() > end:
                    raise AssertionError(f"after {', '.join(self.story)}: {error}") from error
                self.devices[-1].page.wait_for_timeout(40)

    def _look(self, device):
        look = device.page.evaluate(LOOK)
        assert not look["busy"] and device.line.is_idle, "the page is still busy"
        return look

    def _check(self, device):
        if device.script and device.is_fresh:
            with suppress(Error):
                device.page.evaluate("dispatchEvent(new Event('online'))")
        device.page.wait_for_timeout(30)
        view, stored = self._note_what_was_sent(), self.match.stored
        sight = match_sight(stored, tokens.identify(stored, self.match.tokens[ME]))

        def holds():
            look = self._look(device)
            assert look["deadline"], f"{device.page.url} is not the player's page"
            if device.is_fresh:
                self._tells_the_truth(device, look, view["moves"].get(ME), stored.current, sight)
            self._has_lost_nothing(device, look, sight)
            return look

        device.look = self._until(holds)
        for one in self._entered(device.look, sight):
            # Today's position cannot word the taps on an outdated page, nor those from before a ruling.
            untapped = replace(one, words="")
            device.owed.add(one if device.is_fresh and untapped not in device.owed else untapped)

    def _move(self, form, sight):
        with suppress(Refused):
            post = self.face.read_form(form, sight)
            return {name: value for name, value in post.items() if name != "text"}

    def _entered(self, look, sight):
        form = look["form"] or {}
        boxes = {
            Entered(name, tidy(form[name])) for name in ("note", "free_text") if tidy(form.get(name, ""))
        }
        if not form:
            return boxes
        move = self._move(form, sight)
        words = self.face.describe(move, self.w) if move else ""
        return boxes | {Entered("text", tidy(form["text"]), words, form["round"])}

    def _was_sent(self, one):
        return any(text == one.text and one.words in ("", words) for text, words in self.sent)

    def _has_lost_nothing(self, device, look, sight):
        in_form, notices = self._entered(look, sight), "\n".join(look["notices"])
        for one in [one for one in device.owed if not self._was_sent(one)]:
            is_written = not one.text or any(one.text == tidy(box) for box in look["boxes"])
            assert is_written or " ".join(one.text.split()) in " ".join(notices.split()), (
                f"{one} is lost: {look}"
            )
            is_tapped = any(one.words == other.words for other in in_form) or not device.is_fresh
            assert is_tapped or one.words in notices, f"the taps of {one} are lost: {look}"

    def _tells_the_truth(self, device, look, move, phase, sight):
        assert look["deadline"].startswith(f"Раунд {phase}\n"), f"it is round {phase}: {look}"
        assert bool(look["form"]) == self.face.can_post(sight), look
        if not look["form"]:
            return
        assert look["form"]["round"] == phase, f"the form is of another round: {look}"
        said = " ".join(look["standing"].split())
        has_receipt = "Ход принят" in look["receipt"] and f"Раунд {phase} " in look["receipt"]
        if move is None:
            assert "Сейчас в силе" not in said and not has_receipt, f"no move stands: {look}"
            return
        words, text = self.face.describe(move, self.w), move.get("text", "")
        assert f"Сейчас в силе: {words} {' '.join(text.split())}".strip() in said, f"{move} stands: {look}"
        if has_receipt:
            assert words.lower() in look["receipt"].lower(), f"{move} stands: {look}"
        held = self._move(look["form"], sight)
        is_same = held is not None and tidy(look["form"]["text"]) == text
        is_same = is_same and self.face.fill_form(held, sight) == self.face.fill_form(
            move | {"text": None}, sight
        )
        if device.script:
            assert ("тот же ход" if is_same else "не отправлены") in look["differs"], f"{move} stands: {look}"
        elif device.went_back:
            assert "Засчитано только то" in said and not look["receipt"], look
        else:
            assert is_same != ("не отправлены" in look["differs"]), f"{move} stands: {look}"
