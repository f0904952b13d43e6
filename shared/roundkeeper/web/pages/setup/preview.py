"""A new match's settings in words, for the review that comes before it is created."""

from roundkeeper.games import registry
from roundkeeper.matches.creation import NewMatch, house_rules
from roundkeeper.matches.model import Match
from roundkeeper.reports.wording import Wording
from roundkeeper.times import read_time
from roundkeeper.usecases.creating import read_setup
from roundkeeper.web.call import Call


def facts(call: Call, wanted: NewMatch) -> list[tuple[str, str]]:
    """The new match's settings as (label, value). What is switched off is left out."""
    setup = read_setup(wanted)
    draft = Match(id="", created=0, setup=setup, rules_version=0, salt="", match_seed="", masters=[])
    wording = Wording(draft, "", call.words.language)
    w = wording.w
    start = w("setup.after_signup" if wanted.signup else "setup.at_once")
    is_preset = wanted.preset and len({"default", *registry.game(setup.game).presets}) > 1
    is_unchanged = setup.rules == house_rules(setup.game, wanted.preset, {})
    chosen = {
        "setup.title": setup.title,
        "setup.game": w("game.name"),
        "setup.preset": w(f"preset.{wanted.preset}") if is_preset and is_unchanged else "",
        "setup.starts": wording.time(read_time(wanted.starts_at)) if wanted.starts_at else start,
        "setup.pace": wording.pace,
        "setup.weekdays_off": wording.days((), wanted.weekdays_off),
        "setup.moves": w("setup.moves_links") if setup.moves == "links" else "",
        "setup.language": w(f"setup.language_{setup.language}"),
        "setup.remind_minutes": setup.remind_minutes,
        "setup.listed": w("report.yes" if setup.listed else "report.no"),
    }
    return [*((w(label), str(value)) for label, value in chosen.items() if value), *wording.house_rules()]
