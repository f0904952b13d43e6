"""python -m tests.promises.simulation: runs, seed after seed, until it has injected so many faults."""

import argparse
import sys
from collections import Counter

from tests.promises.simulation import chatbot, followed, seasons
from tests.promises.simulation.checks import PROMISES, breaches
from tests.promises.simulation.world import world
from tests.promises.wire import STORES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--store", choices=STORES, default=STORES[0])
    parser.add_argument("--forums", action="store_true", help="matches that follow a forum")
    parser.add_argument("--seasons", action="store_true", help="a cup and a league")
    parser.add_argument("--bot", action="store_true", help="players who move through the bot")
    options = parser.parse_args()
    faults, played = Counter(), Counter()
    seed, make, checks = options.seed, world, PROMISES
    if options.forums:
        make, checks = followed.followed_world, followed.PROMISES
    if options.bot:
        make, checks = chatbot.bot_world, chatbot.PROMISES
    if options.seasons:
        make, checks = seasons.season_world, seasons.PROMISES
    while faults.total() < options.faults:
        with make(seed, store=options.store) as run:
            run.play()
            found = breaches(run, checks, checks)
            for (_, fault), times in run.injected.items():
                faults[fault] += times
            played.update(f"posts {post.outcome}" for post in run.witness.posts.values())
            for match in run.witness.latest.values():
                played.update(
                    [
                        "matches",
                        *("rounds" if one.isdigit() else "interludes" for one in match.resolved),
                    ]
                )
            accepted = [call.id for call in run.receiver.accepted]
            played.update(
                {"notices": len(set(accepted)), "notices repeated": len(accepted) - len(set(accepted))}
            )
        played["breaches"] += len(found)
        print(
            f"seed {seed}: {run.injected.total()} faults, {len(found)} breaches",
            *found,
            sep="\n  ",
            flush=True,
        )
        seed += 1
    print(f"{faults.total()} faults: {dict(faults.most_common())}\n{dict(sorted(played.items()))}")
    return bool(played["breaches"])


sys.exit(main())
