"""The reader's patterns: a mistake in one does not compile, and each is found in its example."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

from roundkeeper.games.zlar import typed
from roundkeeper.games.zlar.rules import shown
from roundkeeper.games.zlar.typed import kinds, phrases, tokens, words
from roundkeeper.games.zlar.typed.patterns import Pattern, PatternError, compiled
from roundkeeper.games.zlar.typed.questions import QUESTIONS
from tests.games.zlar.arena import Arena
from tests.games.zlar.typed_corpus.scenes import SCENES

FILES = sorted(Path(typed.__file__).parent.glob("[a-z]*.py"))
PATTERNS = {
    value: name
    for file in FILES
    for name, value in vars(import_module(f"{typed.__name__}.{file.stem}")).items()
    if isinstance(value, Pattern)
} | {phrase.pattern: name for name, phrase in phrases.PHRASES.items()}
ASKED = [(of, name) for of, arena in QUESTIONS.items() for name in arena]


def doubts(text, scene="attack"):
    nick, state = SCENES[scene]
    arena = Arena(state)
    reading = typed.propose(text, rules=arena.rules, state=shown.public(arena.state), nick=nick)
    return [doubt.code for doubt in reading.doubts]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("cel/rnig@fron", "kind 'cel'"),
        ("cell/rnig", "kind 'rnig'"),
        ("cell/ring@fron", "preposition 'fron'"),
        ("ball=blurr", "value 'blurr'"),
        ("cell=blur", "value 'blur'"),
        ("fly.mine", "form 'mine'"),
        ("SIGNS", "kind 'SIGNS'"),
        ("cell@to.me", "stray"),
        ("cell, ring", "stray ','"),
        ("cell/", "stray '/'"),
        ("'кроме", "stray"),
        ("'Всё'", "small letters"),
        ("(cell | [ring])", "stray '\\['"),
        ("(cell", "do not pair"),
        ("[cell] [ring]", "do not pair"),
    ],
)
def test_a_mistake_does_not_compile(source, cause):
    with pytest.raises(PatternError, match=cause):
        Pattern(source, "")


def test_only_a_choice_of_kinds_goes_without_a_name():
    with pytest.raises(PatternError, match="make it a Pattern"):
        tokens.has([], "cell@from")


def test_each_choice_of_kinds_in_the_source_compiles_though_no_text_may_reach_it():
    searches = {"has", "only", "values", "cut", "part", "spans", "having", "fits"}
    written = [
        argument.value
        for file in FILES
        for call in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in searches
        for argument in (*call.args, *(keyword.value for keyword in call.keywords))
        if isinstance(argument, ast.Constant)
    ]
    assert written and all(map(compiled, written))


def test_each_kind_that_a_stage_makes_is_known_to_patterns():
    made = {*words.PIECES, *(phrase.kind for phrase in phrases.PHRASES.values())}
    assert made - {"skipped", "hyphen", "word"} <= kinds.values_by_kind().keys()


@pytest.mark.parametrize("pattern", PATTERNS, ids=PATTERNS.get)
def test_the_reader_finds_a_pattern_in_its_example(pattern, monkeypatch):
    found = set()

    class Watched:
        def __init__(self, *sought):
            self.sought = sought

        def finditer(self, text):
            matches = list(compiled(*self.sought).finditer(text))
            found.update(self.sought[match.lastindex - 1] for match in matches)
            return matches

        def search(self, text):
            return self.finditer(text)

    monkeypatch.setattr(tokens, "compiled", Watched)
    for scene in ("attack", "seek", "return", "shooter"):
        if pattern not in found:
            doubts(pattern.example, scene)
    assert pattern in found


@pytest.mark.parametrize(("of", "name"), ASKED)
def test_each_question_is_what_doubts_its_example(of, name, monkeypatch):
    question = QUESTIONS[of][name]
    assert doubts(question.has[0].example)[:1] == [question.why]
    monkeypatch.delitem(QUESTIONS[of], name)
    assert question.why not in doubts(question.has[0].example)


@pytest.mark.parametrize(("of", "name"), [(of, name) for of, name in ASKED if QUESTIONS[of][name].unless])
def test_each_exception_is_what_spares_its_example(of, name, monkeypatch):
    question = QUESTIONS[of][name]
    assert doubts(question.unless.example) == []
    monkeypatch.setitem(QUESTIONS[of], name, question._replace(unless=None))
    assert question.why in doubts(question.unless.example)
