"""Everything the product says, in Russian and English.

A key `file.name` is the entry `name` of `file.toml`, looked up in the game's `words/` folder and then in
this one. An entry holds both languages side by side. A list holds plural forms, chosen by `n`: one, few
and many in Russian; one and other in English. Files are read on first use.
"""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any, Literal

from roundkeeper.refusal import Refused

Language = Literal["ru", "en"]
LANGUAGES: tuple[Language, ...] = ("ru", "en")
FOLDER = Path(__file__).parent


def other_language(language: Language) -> Language:
    return "en" if language == "ru" else "ru"


def plural_form(language: str, n: int) -> int:
    n = abs(n)
    if language == "en":
        return 0 if n == 1 else 1
    if n % 100 in range(11, 15):
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(n % 10, 2)


@cache
def _catalogue(folder: Path, name: str) -> dict[str, Any]:
    path = folder / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


class Words:
    """Call it with a key and the values of its placeholders. The result is plain text, never markup."""

    def __init__(self, language: Language = "ru", game_folder: Path | None = None) -> None:
        self.language = language
        self._folders = [game_folder / "words", FOLDER] if game_folder else [FOLDER]

    def _entry(self, key: str) -> Any:
        file, _, name = key.partition(".")
        for folder in self._folders:
            if entry := _catalogue(folder, file).get(name):
                return entry[self.language]
        return None

    def has(self, key: str) -> bool:
        return self._entry(key) is not None

    def __call__(self, key: str, /, **values: Any) -> str:
        entry = self._entry(key)
        if entry is None:
            raise KeyError(key)
        pattern: str = entry[plural_form(self.language, values["n"])] if isinstance(entry, list) else entry
        return pattern.format(**values)

    def lines(self, key: str) -> list[str]:
        """An entry that has a line for each way to say it, with its placeholders unfilled."""
        entry: str = self._entry(key)
        return entry.splitlines()

    def refusal(self, refused: Refused) -> str:
        if refused.why == "fields":
            return " ".join(self._problem(problem) for problem in refused.details["problems"])
        roles = {name: self._roles(one) for name, one in refused.details.items() if name.endswith("roles")}
        return " ".join(self(key, **refused.details | roles) for key in (refused.lead, refused.key) if key)

    def _roles(self, roles: tuple[str, ...] | Counter[str]) -> str:
        """Roles in words: a choice of them, each with its name for programs, or else a count of each."""
        names = {role: self(f"role.{role}") for role in roles}
        if isinstance(roles, Counter):
            return ", ".join(f"{name} × {roles[role]}" for role, name in names.items())
        return ", ".join(name if name == role else f"{name} ({role})" for role, name in names.items())

    def _problem(self, problem: dict[str, str]) -> str:
        key = f"problem.{problem['problem']}"
        if "expected" in problem:
            # pydantic lists the values in English, and as Python writes them.
            in_json = problem["expected"].replace("True", "true").replace("False", "false")
            problem = problem | {"expected": in_json.replace(" or ", f" {self('problem.or')} ")}
        cause = self(key if self.has(key) else "problem.other", **problem)
        return self("problem.in_field" if problem["field"] else "problem.in_whole", cause=cause, **problem)
