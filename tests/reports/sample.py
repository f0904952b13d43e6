"""Prints the forum posts of a whole match between bots, for someone to read.

python -m tests.reports.sample GAME [--language en] [--seed N] [--nicks] [--brief] [--rules JSON]
"""

import argparse
import json
import logging
import re
from random import Random

from tests.support.offline import isolate

isolate()

from roundkeeper.games import registry  # noqa: E402
from tests.support.chance import seeded_chance  # noqa: E402
from tests.support.matches import Played, teams  # noqa: E402
from tests.support.stack import manual_stack  # noqa: E402

INVENTED = [
    ["ТеоМар", "Snow_Queen", "Мороз", "Ариадна", "Лиса"],
    ["xXДраконXx", "Элиан", "Ким", "Белая Сова", "neo"],
]
ENGLISH = [["Ann", "Boris", "Vicky", "Dan", "Eve"], ["Glen", "Jenny", "Zoe", "Ian", "Kira"]]
RULES = {"zlar": {"rounds": 12, "zlar_from": 9, "zlar_points": 30}}


def roster(game, language="ru", invented=False, size=5):
    sides = teams(game, size)
    names = ["Змеи", "Совы"] if language == "ru" else ["Snakes", "Owls"]
    for side, name, nicks in zip(sides, names, INVENTED if invented else ENGLISH, strict=True):
        side["name"] = name
        for player, nick in zip(side["players"], nicks, strict=False) if invented or language == "en" else ():
            player["nick"] = nick
    return sides


def bot_match(stack, game, seed=0, language="ru", invented=False, **options):
    """A finished match, all of it published."""
    options = {"rules": RULES.get(game, {}), "teams": roster(game, language, invented), **options}
    match, random = Played(stack, game, language=language, **options), Random(seed)
    while not match.stored.over:
        match.play_round(random.random())
    stack.drain()
    return match


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=registry.names())
    parser.add_argument("--language", choices=("ru", "en"), default="ru")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--nicks", action="store_true", help="nicks that the dictionary does not know")
    parser.add_argument("--brief", action="store_true", help="leave out the quotes, pictures and links")
    parser.add_argument("--rules", type=json.loads, help="house rules")
    asked = parser.parse_args()
    logging.disable(logging.INFO)
    with seeded_chance(str(asked.seed)), manual_stack() as stack:
        rules = {} if asked.rules is None else {"rules": asked.rules}
        match = bot_match(stack, asked.game, asked.seed, asked.language, asked.nicks, **rules)
        for name in (*(f"rounds/{phase}" for phase in match.stored.resolved), "summary"):
            post = match.published(f"{name}.bbcode.txt")
            if asked.brief:
                post = re.sub(r"(?s)\[(quote|img|url)\b.*?\[/\1\]|\[/?(b|color)\b.*?\]", "", post)
                post = re.sub(r"\n+", "\n", post)
            print(post)
