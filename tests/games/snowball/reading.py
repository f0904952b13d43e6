"""Measures the reader of forum posts: `python -m tests.games.snowball.reading BATCH...`.

A batch is a text file with a post on each line: `author | label | text`, where `\\n` is a line break.
The label is the move that the post makes, such as `attack=Даша, cover=Боря, attack_die=5`, or `dodge`,
`dodge=no`, or `claim` for ❄ alone. It is `none` for a post that makes no move and `unclear` for one that a
master would ask about; neither may be sure. It ends in ` (doubtful)` or ` (missed)` if the reader is not
right and sure today: the test pins each line so.
A line `a: nick, nick` or `b: …` sets a team for the lines below.
The match has the forum's dice, and each team has a free attack.

A batch named `*.json` has posts at a role-play's length, as in `role-play.json`. A post's `kind` is `prose`,
`line` (it has an order line) or `talk`. `meant` is its first action or cover, `{}` for a dodge alone, and
null for no move. `pinned` is as the label's ending.
"""

import json
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from roundkeeper.matches.sight import sight
from tests.games.snowball.arena import FACE, GAME, RU, TEAMS

BATCHES = Path(__file__).with_name("posts")
ROSTER = {"a": ["Аня Снегова", "Боря", "Vesna"], "b": ["Глеб Морозов", "Даша", "Ёжик"]}


def read(
    text, author="Аня Снегова", roster=ROSTER, standing=None, dice="forum", rights="ab", out=(), names=()
):
    rules = GAME.house_rules(dice=dice)
    players = [
        {"nick": nick, "team": team, "hp": 0 if nick in out else 20}
        for team in roster
        for nick in roster[team]
    ]
    free_attacks = [{"team": team, "round": 1} for team in rights]
    state = GAME.load_case(rules, {"players": players, "free_attacks": free_attacks})
    seen = sight(GAME, rules, state, TEAMS, state.seat_of(author))
    return FACE.read_text(
        text, replace(seen, moves={author: standing} if standing else {}, names=dict(names)), RU
    )


def label_of(post):
    if post is None:
        return {"none"}
    parts = {f"{name}={value}" for name, value in post.items() if name not in ("text", "dodge")}
    if post.get("dodge") is False:
        return parts | {"dodge=no"}
    return parts or {"dodge" if "dodge" in post else "claim"}


def judged(batch):
    """Each post's outcome, with its line and its reading."""
    if batch.suffix == ".json":
        yield from judged_stories(json.loads(batch.read_text(encoding="utf-8-sig")))
        return
    roster = dict(ROSTER)
    for line in batch.read_text(encoding="utf-8-sig").splitlines():
        if line.startswith(("a:", "b:")):
            roster[line[0]] = [nick.strip() for nick in line[2:].split(",")]
        elif line.strip() and not line.startswith("#"):
            author, label, text = (part.strip() for part in line.split("|", 2))
            reading = read(text.replace("\\n", "\n"), author, roster)
            yield outcome({part.strip() for part in label.split(" (")[0].split(",")}, reading), line, reading


def judged_stories(batch):
    teams = zip("ab", batch["teams"], strict=True)
    roster = {team: [player["nick"] for player in players] for team, players in teams}
    names = {player["nick"]: player.get("names", []) for team in batch["teams"] for player in team}
    for post in batch["posts"]:
        reading = read(post["text"], post["by"], roster, dice="deadline", rights="", names=names)
        label = label_of(None if post["meant"] is None else {"dodge": True} | post["meant"])
        pin = f" ({post['pinned']})" if "pinned" in post else ""
        line = f"{post['kind']} | {', '.join(sorted(label))}{pin} | {post['text']!r}"
        yield outcome(label, reading), line, reading


def pin_of(result):
    """How a label ends for this outcome."""
    return " (doubtful)" if result == "right but doubtful" else " (missed)" if "missed" in result else ""


def shares(rows):
    """The three figures by which a batch of stories is judged."""

    def share(kind, results):
        of_kind = [result for result, line, _ in rows if line.startswith(kind)]
        return f"{sum(result.startswith(results) for result in of_kind)} of {len(of_kind)}"

    return (
        f"order lines right and sure: {share('line', 'right and sure')}; "
        f"stories guessed rightly: {share('prose', 'right')}; sure and wrong: {share('', 'sure and wrong')}"
    )


def outcome(label, reading):
    sure = reading.post is not None and not reading.doubts
    if label & {"none", "unclear"}:
        return "sure and wrong" if sure else "no clear move, not sure"
    if label_of(reading.post) == (label - {"dodge"} or label):
        return "right and sure" if sure else "right but doubtful"
    return "sure and wrong" if sure else "missed, doubtful" if reading.doubts else "missed, nothing found"


if __name__ == "__main__":
    for name in sys.argv[1:]:
        rows = list(judged(Path(name)))
        for result, line, reading in rows:
            if result not in ("right and sure", "no clear move, not sure"):
                doubts = [(one.code, one.words) for one in reading.doubts]
                print(f"{result}: {line}\n    {sorted(label_of(reading.post))} {doubts}")
        print(name, dict(Counter(result for result, _, _ in rows)))
        if name.endswith(".json"):
            print(shares(rows))
