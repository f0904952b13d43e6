"""Mending one's own entry for a player changes only what the master changes."""

import pytest

from tests.support.forms import visit
from tests.support.matches import Played, ok

STORY = "Аня взмывает над трибунами."


def mending(played, seat=0):
    return visit(played.stack, f"{played.console}/move/{seat}?amend=1")


@pytest.mark.parametrize(
    ("typed", "kept"), [({}, STORY), ({"text": "Другое."}, "Другое."), ({"erase_text": "1"}, None)]
)
def test_a_secret_description_stays_unless_it_is_replaced_and_is_never_shown(stack, typed, kept):
    played = Played(stack, "zlar")
    post = {"enter": {"cell": "Д3", "height": 1}, "text": STORY}
    ok(played.rule("rounds/0/post-for", player="Боря", post=post))
    for cell in ("Д4", "Д2"):
        form = mending(played, 1)
        asked = form.send("move", typed=f"Вылетаю на {cell}, высота 1", **typed)
        assert STORY not in form.html + asked.html
        asked.confirm()
        move = played.view("Боря")["moves"]["Боря"]
        assert (move["enter"]["cell"], move.get("text")) == (cell, kept)


@pytest.mark.parametrize("how", ["rename", "substitute"])
def test_the_target_and_the_cover_follow_their_seats(stack, how):
    played = Played(stack)
    ok(played.post("Женя", attack="Боря"))
    post = {"attack": "Глеб", "cover": "Боря", "cover_from": "Женя", "text": STORY}
    ok(played.rule("rounds/1/post-for", player="Аня", post=post))
    for old, new in (("Глеб", "Гоша"), ("Боря", "Борис"), ("Женя", "Глеб")):
        ok(played.rule(how, **{"player": old, "nick": new} if how == "rename" else {"out": old, "in": new}))
    fields = mending(played).form("move")["fields"]
    assert (fields["first"], fields["cover"], fields["cover_from"]) == ("attack:Гоша", "Борис", "Глеб")
    mending(played).send("move").confirm()
    assert (
        played.view()["moves"]["Аня"].items() >= {"attack": "Гоша", "cover": "Борис", "text": STORY}.items()
    )
