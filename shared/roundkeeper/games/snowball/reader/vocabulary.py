"""The words of `vocabulary.toml`."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
LABEL_SIGNS = frozenset(":—–-→=")
WORDS = {name: frozenset(words.split()) for name, words in _FILE["words"].items()}


@dataclass(frozen=True)
class Cue:
    """A way to tell of a part of a move: attack, hinder, cover or dodge."""

    part: str
    roles: frozenset[str]
    firm: bool
    companions: frozenset[str]


def _cues() -> dict[str, list[Cue]]:
    found = defaultdict(list)
    for row in _FILE["cues"]:
        for lemma, *companions in (entry.split("+") for entry in row["words"].split()):
            cue = Cue(row["part"], frozenset(row["roles"]), row.get("firm", True), frozenset(companions))
            found[lemma].append(cue)
    return {lemma: sorted(cues, key=lambda cue: -len(cue.companions)) for lemma, cues in found.items()}


CUES = _cues()
"""By dictionary form, the most particular first."""
