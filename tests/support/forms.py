"""A page's forms, filled in and sent as a browser without JavaScript would."""

import re
from html.parser import HTMLParser


class _Reader(HTMLParser):
    VOID = ("input", "meta", "link", "img", "br")

    def __init__(self):
        super().__init__()
        self.forms, self.texts, self.links = [], {}, []
        self._open, self._form, self._control = [], None, None

    def handle_starttag(self, tag, pairs):
        attrs = dict(pairs)
        if tag not in self.VOID:
            self._open.append((tag, attrs.get("id")))
        if tag == "a":
            self.links.append(attrs["href"])
        elif tag == "form":
            self._form = {
                "ids": self._ids(),
                "action": attrs["action"],
                "fields": {},
                "choices": {},
                "buttons": [],
            }
            self.forms.append(self._form)
        elif self._form is not None:
            self._read_control(tag, attrs, self._form["fields"], self._form["choices"])

    def _read_control(self, tag, attrs, fields, choices):
        name, value = attrs.get("name"), attrs.get("value", "")
        if tag == "option":
            choices[self._control].append(value)
            if "selected" in attrs or self._control not in fields:
                fields[self._control] = value
        elif not name or "disabled" in attrs:
            return
        elif tag == "button":
            self._form["buttons"].append((name, value))
        elif tag == "select":
            self._control, choices[name] = name, []
        elif tag == "textarea":
            self._control, fields[name] = name, ""
        elif attrs.get("type") in ("radio", "checkbox"):
            choices.setdefault(name, [None]).append(value or attrs.get("value", "on"))
            if "checked" in attrs:
                fields[name] = choices[name][-1]
        else:
            fields[name] = value

    def handle_endtag(self, tag):
        while any(name == tag for name, _ in self._open) and self._open.pop()[0] != tag:
            pass
        if tag == "form":
            self._form = None
        if tag in ("select", "textarea"):
            self._control = None

    def handle_data(self, data):
        if self._open and self._open[-1][0] == "textarea":
            data = data.removeprefix("\n")
            if self._control:
                self._form["fields"][self._control] += data
        for name in [*self._ids(), ""]:
            self.texts[name] = self.texts.get(name, "") + data

    def _ids(self):
        return [name for _, name in self._open if name]


class Shown:
    """An answer, with its redirect followed."""

    def __init__(self, stack, answer):
        if answer.status == 303:
            self.location = answer.headers["location"]
            answer = stack.request("GET", self.location)
        assert answer.status < 500, answer.text
        self.stack, self.status, self.html = stack, answer.status, answer.text
        self._read = _Reader()
        self._read.feed(self.html)
        self.links, self.forms = self._read.links, self._read.forms

    def text(self, id=""):
        """Of the element with this id, or of the page; None if there is no such element."""
        return self._read.texts.get(id)

    def private_link(self, id="letter-1"):
        return re.search(r"http://[\w.:/]+/(?:[pcjsd]/\w+|new)/\w+", self.text(id))[0]

    def has_form(self, id):
        return any(name.startswith(id) for form in self._read.forms for name in form["ids"])

    def form(self, id="", index=0):
        """A form within an element whose id starts so."""
        found = [one for one in self._read.forms if not id or any(name.startswith(id) for name in one["ids"])]
        assert found, f"no form {id!r} in: {self.text()}"
        return found[index]

    def send(self, id="", index=0, /, **typed):
        """Only what the form offers can be sent. None clears a tick."""
        form = self.form(id, index)
        for name, value in typed.items():
            if name in form["choices"]:
                assert value in form["choices"][name], f"{name} offers {form['choices'][name]}"
            else:
                assert name in form["fields"] or (name, value) in form["buttons"], f"no field {name}"
        fields = {name: value for name, value in (form["fields"] | typed).items() if value is not None}
        sent = {name: re.sub(r"\r?\n", "\r\n", str(value)) for name, value in fields.items()}
        return Shown(self.stack, self.stack.request("POST", form["action"], form=sent))

    def confirm(self):
        return self.send("question", **dict(self.form("question")["buttons"][:1]))


def visit(stack, link):
    return Shown(stack, stack.request("GET", link))


def cookie_of(answer):
    """As a browser would send it back."""
    return (answer.headers.get("set-cookie") or answer.cookies[0]).partition(";")[0]
