"""Fills in and sends a page's form as a browser does."""

from html.parser import HTMLParser


class FormPage(HTMLParser):
    """An answer's last form: its `values` as a browser would send them, and its `mistakes` by control.

    `alerts` are the messages that belong to no control, and `opened` counts the sections that are not folded.
    """

    def __init__(self, visitor, answer):
        super().__init__()
        self.visitor, self.status, self.location = visitor, answer.status, answer.headers.get("Location")
        self.values, self.mistakes, self.alerts, self.opened = {}, {}, [], 0
        self._select = self._textarea = self._messages = None
        self.feed(answer.body.decode())

    @classmethod
    async def open(cls, visitor, path):
        return cls(visitor, await visitor.request("GET", visitor.root + path))

    async def send(self, typed=None):
        """Send the form with these texts typed in, and return the answer. None unticks a box."""
        values = {name: text for name, text in (self.values | (typed or {})).items() if text is not None}
        data = {name: text.replace("\n", "\r\n") for name, text in values.items()}
        return FormPage(self.visitor, await self.visitor.request("POST", self._action, data=data))

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name = given.get("name")
        if tag == "form":
            self._action, self.values = given["action"], {}
        elif tag == "input" and given.get("type") == "checkbox":
            self.values |= {name: "on"} if "checked" in given else {}
        elif tag == "input" and name:
            self.values[name] = given.get("value", "")
        elif tag == "textarea":
            self._textarea, self.values[name] = name, ""
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in given or self._select not in self.values):
            self.values[self._select] = given["value"]
        elif tag == "details":
            self.opened += "open" in given
        elif given.get("class") == "mistake":
            self._messages = self.mistakes.setdefault(given["id"].removesuffix("-mistake"), [])
        elif given.get("role") == "alert" and "hidden" not in given:
            self._messages = self.alerts

    def handle_endtag(self, _tag):
        self._textarea = self._messages = None

    def handle_data(self, data):
        if self._textarea:
            self.values[self._textarea] += data.replace("\r\n", "\n")
        elif self._messages is not None:
            self._messages.append(data)
