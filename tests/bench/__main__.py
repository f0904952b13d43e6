"""Measures speed and cost, prints each figure beside its target, and exits 1 on a miss."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from roundkeeper.server.journal import journal
from tests.bench import (
    chatbot,
    cold,
    cost,
    evening,
    figures,
    following,
    growth,
    latency,
    memory,
    posts,
    rounds,
    seasons,
    simulation,
    weight,
)
from tests.bench.setting import Setting
from tests.support.offline import isolate

PARTS = {
    module.__name__.rpartition(".")[2]: module
    for module in (
        cold,
        rounds,
        evening,
        latency,
        weight,
        memory,
        cost,
        posts,
        growth,
        following,
        seasons,
        chatbot,
        simulation,
    )
}


def main():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"default: all of {', '.join(PARTS)}")
    parser.add_argument("--write", action="store_true", help="put the figures into docs/performance.md")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"{min(unknown)} is none of {', '.join(PARTS)}")
    if options.parts and options.write:
        parser.error("--write needs all the parts")
    isolate()
    began, found = time.monotonic(), []
    print(figures.machine())
    with tempfile.TemporaryDirectory() as scratch:
        journal(Path(scratch) / "functions.log")
        setting = Setting(Path(scratch))
        for name in options.parts or PARTS:
            for figure in PARTS[name].measure(setting):
                print(figure, flush=True)
                found.append(figure)
    missed, seconds = sum(not figure.met for figure in found), time.monotonic() - began
    print(f"{missed} missed, in {seconds:.0f} s")
    if options.write:
        figures.write(found, seconds)
    sys.exit(1 if missed else 0)


main()
