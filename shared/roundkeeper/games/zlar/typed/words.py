"""Stage 2: cuts the text into cells, numbers, words and signs, and gives each its meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace

from roundkeeper.games.names import Mention, Names
from roundkeeper.games.zlar.rules.field import spelled
from roundkeeper.games.zlar.typed import vocabulary
from roundkeeper.games.zlar.typed.markup import ITEM, QUOTED
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.scene import Scene
from roundkeeper.games.zlar.typed.tokens import Token
from roundkeeper.games.zlar.typed.vocabulary import Meaning
from roundkeeper.text import normalized

LONGEST_PHRASE_WORDS = 4
MOST_MENDED_WORDS = 30
"""Mending a word takes some hundreds of look-ups."""

_LETTER = r"[^\W\d_]"
_COLUMN = r"(?i:[бвгджз]э|эль|эм|ка|zh|[б-геёжзк-мнпрфцдbdegklmz])"
_COUNTED = rf"(?! ?(?i:такт|раунд|высот|кольц|клет)|-{_LETTER}|[а-я]\b)"
_ROWS = "один|два|три|четыре|пять|шесть|семь|восемь"
PIECES = {
    # «5.1 Б8» and «1/3 Б8» number a tact.
    "skipped": r"^\d\d?\.(?=[123] )|(?<=^[123])/3(?= )|(?<=!)1+\b",
    "cell": "|".join(
        (
            rf"(?![тТtThHxXхХ])(?:{_COLUMN}|{_LETTER})[-._]?[0-9]{{1,2}}(?!\d| такте)",
            rf"(?![вВкК] ){_COLUMN} {{1,9}}(?:[0-9]{{1,2}}(?!\d)|(?i:{_ROWS})\b)",
            # These letters are words too, as in «в 2 такте» and «1 и 2».
            rf"(?:[аАвВиИ] (?=[4-9])|[кК] |(?<=[-–—:)] )[АВИ] |(?<=на )[авиАВИ] )[0-9]\b{_COUNTED}",
            r"[0-9]{1,2}[А-ИЛМ]\b|[4-9][а-гж-и]\b|[А-М]З\b",
            rf"(?<!\d[:.])3[1-9]\b(?![:.]\d){_COUNTED}",
        )
    ),
    "level": r"(?i:h=?)[123]\b",
    "step": r"\+[12]\b|(?<= )-[12]\b",
    "number": "|".join(
        (
            r"[0-9]+(?i:-?(?:[втр]?[ыиоеь]?[йяюем]|ая|ую|[ое]го)(?!\w))?",
            r"[①-⑨Ⅰ-Ⅲ]|(?i:i{2,3}|l{1,3}|iv)\b|[Ii]\b(?!'| [a-z])|З(?= такт)|(?<!\S)[абв](?=\) )",
        )
    ),
    "word": rf"(?i:на|до|по|[вк]|с(?!к))(?=[^\W\d_эЭ][0-9])|[а-я]{{2,12}}(?=[А-Я][0-9])|{_LETTER}+",
    "quote": f"{QUOTED}+",
    "line": rf"[\n{ITEM}•][\s{ITEM}•]*",
    "arrow": "[-–—=]{0,3}>|[→⇒➡➔➜⟶]",
    "hyphen": rf"(?<={_LETTER})-(?=[а-яёa-z]{{2}})",
    "dash": "[-‐-―−=]+",
    "slash": r"[/\\]|(?<=\d)\.(?=[123](?:,|$))",
    "stop": "[.!?…]+",
    "comma": "[,;|]",
    "colon": ":",
    "open": r"[(\[{]",
    "close": r"[)\]}]",
    "and": "[+&]",
    "compass": "[←⬅]",
    "amend": "[❌🚫✖≠]",
    "hearsay": '[«„“"]',
    "vertical": r"[↑⬆⇑⇧▲△🔼🔺⏫]|(?<= )\^(?![\w^])|[↓⬇⇓⇩▼▽🔽🔻⏬]",
}
_PIECE = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in PIECES.items()), re.MULTILINE)
_SHORTENED = re.compile(r"(?i)(?<![^\W\d_])(?:т|t|в|к|выс|ср|ур|кл|ск|скор|бр)\.(?=[^\n])")
_NUMERALS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "l": 1, "ll": 2, "lll": 3, "з": 3, "а": 1, "б": 2, "в": 3}
_LATIN_COLUMNS = {"B": "БВ", "V": "В", "G": "Г", "D": "Д", "ZH": "Ж", "Z": "З", "I": "И", "L": "Л"}
_COLUMNS = _LATIN_COLUMNS | {"Ё": "Е", "ЭЛЬ": "Л", "ЭМ": "М", "3": "З"}
_LOOK_ALIKES = str.maketrans("aeopcyxkmthb", "аеорсухкмтнв")
_NUMBER_FORMS = {
    "digit": r"^[\dilv]+$",
    "in": "(?:[оеыи\\d-]м|ых|их)$",
    "she": "(?:[яю]|ей|первой|[кц][ауе])$",
}
_NUMBER_FORMS |= {"count": "^(?:од|раз|дв|об|пар|тр[ие]х?$|четыр|one|two|three|both)|ь$"}

_HE_OR_SHE = Pattern("they'он|она|he|she'", "Гриф спешит. 1) он летит на Б8")


def tokenize(text: str, masked: str, scene: Scene) -> list[Token]:
    """The tokens of `text`, found in its copy that `markup.masked` made."""
    masked = _SHORTENED.sub(lambda found: found[0][:-1] + " ", masked)
    found = [piece for piece in _PIECE.finditer(masked) if piece.lastgroup not in ("skipped", "hyphen")]
    pieces = [_piece(piece, text) for piece in found]
    return _with_poster(list(_with_meanings(pieces, _mentions(masked, scene), scene)), scene)


def _piece(found: re.Match[str], text: str) -> Token:
    kind, written = str(found.lastgroup), found[0]
    word = written.lower().replace("ё", "е")
    word = word if word.isascii() else word.translate(_LOOK_ALIKES)
    end = found.start() + 1 if kind == "line" else found.end()
    token = Token(kind, _value(kind, written), word, found.start(), end, text)
    if kind == "cell" and token.value.startswith("К"):
        return replace(token, kind="ring")
    return replace(token, form=_number_form(word)) if kind == "number" else token


def _value(kind: str, written: str) -> str:
    if kind == "cell":
        return _cell_names(written)
    if kind in ("number", "level"):
        plain = normalized("NFKC", written).lower()
        return str(_NUMERALS.get(plain) or int(re.sub(r"\D", "", plain)[:4]))
    if kind == "line":
        return "paragraph" if written.count("\n") > 1 else "line"
    if kind in ("vertical", "step"):
        return "down" if written[0] in "-↓⬇⇓⇩▼▽🔽🔻⏬" else "up"
    return {"?": "question", "!": "cry", "←": "left", "⬅": "left"}.get(written[0], "any")


def _cell_names(written: str) -> str:
    """The cell that «б-8», «8Б», «бэ восемь» or «34» names. A Latin B gives both: «Б8 В8»."""
    letters, row = re.sub(r"[\W\d_]", "", written.split()[0]).upper(), re.sub(r"\D", "", written)
    if not letters:
        letters, row = row[0], row[1:]
    elif not row:
        letters, row = (letters, written.split()[1]) if " " in written else (letters[0], "три")
        row = vocabulary.listed()[row.lower()].value
    return " ".join(column + row for column in _COLUMNS.get(letters) or spelled(letters[0]))


def _number_form(word: str) -> str:
    if len(word) == 1:
        return "digit"
    return next((form for form, ending in _NUMBER_FORMS.items() if re.search(ending, word)), "nth")


def _mentions(masked: str, scene: Scene) -> dict[int, Mention]:
    """The players' names in the text, by where each starts. A nick such as К2 counts only at the very top."""
    return {
        mention.start + masked.startswith("@", mention.start): mention
        for mention in Names(scene.players, scene.names).find(masked)
        if not mention.loose
        and (
            re.search(f"{_LETTER}{{2}}", masked[mention.start : mention.end])
            or (not mention.start and masked.startswith(f"{scene.nick},"))
        )
    }


def _with_meanings(pieces: list[Token], mentions: dict[int, Mention], scene: Scene) -> Iterator[Token]:
    index, mends = 0, iter(range(MOST_MENDED_WORDS))
    while index < len(pieces):
        token, mention = pieces[index], mentions.get(pieces[index].start)
        if token.kind == "word":
            token = _listed(pieces[index : index + LONGEST_PHRASE_WORDS])
        # A nick that is also a word of the game, such as Север, is the nick only with a capital letter.
        if mention and (token.kind == "word" or mention.end > token.end or token.written[0].isupper()):
            token = _player(token, mention, scene)
        elif token.kind == "word":
            slip = vocabulary.mended(token.word) if next(mends, None) is not None else None
            token = _meaning(token, slip or vocabulary.by_grammar(token.word))
            token = (
                replace(token, kind="noun") if token.kind == "strange" and token.written.istitle() else token
            )
        yield token
        while index < len(pieces) and pieces[index].start < token.end:
            index += 1


def _listed(pieces: list[Token]) -> Token:
    """The longest phrase of the vocabulary that begins here, or else the first word as it is."""
    first, single = pieces[0], vocabulary.known(pieces[0].word)
    for length in range(len(pieces), 1, -1):
        phrase = "_".join(piece.word for piece in pieces[:length])
        if meaning := vocabulary.listed().get(phrase):
            form = single.form if single else "none"
            return _meaning(
                replace(first, word=phrase, end=pieces[length - 1].end), meaning._replace(form=form)
            )
    return _meaning(first, single) if single else first


def _meaning(token: Token, meaning: Meaning) -> Token:
    form = _number_form(token.word) if meaning.kind == "number" else meaning.form
    return replace(token, kind=meaning.kind, value=meaning.value, form=form)


def _player(token: Token, mention: Mention, scene: Scene) -> Token:
    nick, cases = next(iter(mention.nicks.items()))
    form = "subject" if "nom" in cases else "object" if "acc" in cases and "dat" not in cases else "none"
    kind = "me" if nick == scene.nick else "nick"
    return replace(token, kind=kind, value=nick, form=form, end=mention.end)


def _with_poster(tokens: list[Token], scene: Scene) -> list[Token]:
    """Read «он» and the poster's role as the poster, until the text tells of another player."""
    result, told = [], False
    for token in tokens:
        if token.kind in ("me", "nick") and token.form == "subject":
            told = token.kind == "me"
        is_role = (token.kind, token.value, token.form) == ("role", scene.me["role"], "subject")
        mine = told and (is_role or token.fits(_HE_OR_SHE))
        result.append(replace(token, kind="me", form="subject") if mine else token)
    return result
