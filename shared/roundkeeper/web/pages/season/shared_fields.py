"""Reading the fields that both the set-up form and the director's settings have."""

from roundkeeper.games.face import Form
from roundkeeper.matches import calendar
from roundkeeper.models import Json
from roundkeeper.text import one_line
from roundkeeper.web.pages.lists import read_names, write_names

FIELDS = "first|last|topics|login|password|reply|forum_masters"


def days_off(form: Form) -> list[str]:
    """The range from `first` to `last`, or the one day, or nothing."""
    first, last = form.get("first", "").strip(), form.get("last", "").strip()
    if last and not first:
        raise calendar.TimeRefused("bad_time", "days_order")
    return [f"{first}..{last or first}"] if first else []


def forum(form: Form) -> Json:
    """The season's `following` and `topics`. A password that is left empty stays as it was."""
    login, password = one_line(form.get("login", "")), form.get("password", "")
    following = {
        "account": {"login": login, **({"password": password} if password else {})} if login else None,
        "reply": bool(form.get("reply")),
        "masters": read_names(form.get("forum_masters", "")),
    }
    return {"following": following, "topics": form.get("topics", "").split()}


def account_fields(following: Json) -> dict[str, str]:
    """The fields from which `forum` reads these settings, but for the password."""
    return {
        "login": (following.get("account") or {}).get("login", ""),
        "reply": "1" if following.get("reply") else "",
        "forum_masters": write_names(following.get("masters", [])),
    }
