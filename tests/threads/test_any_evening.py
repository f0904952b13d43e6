"""Seeded evenings of posts, edits, deletions and a master's taps, in any order."""

from random import Random

import pytest

from tests.support.matches import NICKS, ok
from tests.threads.followed import STORY, Watched

TARGETS = {nick: NICKS[1 - side][:2] for side in (0, 1) for nick in NICKS[side][:2]}
ACCUSATIVE = {"Аня": "Аню", "Боря": "Борю", "Глеб": "Глеба", "Женя": "Женю"}


def words(random, nick, mark):
    target = random.choice(TARGETS[nick])
    orders = [
        f"Атака: {target}",
        f"Помеха: {target}",
        "Уворот",
        "❄",
        "Ура!",
        STORY.format(nick, ACCUSATIVE[target]),
    ]
    return f"{random.choice(orders)}\n{mark}" + random.choice(["", "", " ❄", " Ух." * 80])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_the_inbox_comes_to_rest_and_the_match_verifies(stack, live, seed):
    random, posts = Random(seed), []
    rules = {"dice": random.choice(["deadline", "post"]), "post_limit": 300}
    match = Watched(stack, live, size=2, rules=rules, settings={"masters": ["Мастер"]})
    match.say(("Мастер", "Объявление: ❄"))
    for step in range(20):
        nick, deed, mark = random.choice(list(TARGETS)), random.random(), f"№{step:02}"
        if deed < 0.35 or not posts:
            posts += match.say((nick, words(random, nick, mark)))
        elif deed < 0.65:
            post = random.choice(posts)
            match.edit(post, random.choice([words(random, post.author, mark), post.text + "!"]))
        elif deed < 0.7:
            live.posts.remove(posts.pop(random.randrange(len(posts))))
        else:
            other = random.choice([{}, {}, {"state": "skipped"}, {"post": {"attack": nick}}])
            assert match.put(random.randrange(len(match.inbox())), **other).status < 500
        assert match.page().status == 200
    match.say(("Зритель", "Ура"))
    entries = len(match.view()["history"])
    match.say(("Зритель", "Ещё раз ура"))
    assert len(match.view()["history"]) == entries
    assert all(
        row["verdict"] == "doubtful" or row["codes"] == ["may_announce"]
        for row in match.inbox()
        if row["state"] == "waiting"
    )
    ok(match.rule("rounds/1/post-for", player="Аня", post={"attack": "Глеб"}))
    for move in match.play()["moves"].values():
        marks = [word[:3] for word in move.get("text", "").split() if word.startswith("№")]
        assert len(marks) == len(set(marks))
