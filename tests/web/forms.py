"""Fills in a page's form as a browser would."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.forms, self._select, self._textarea = [], None, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        sent = "name" in given and "disabled" not in given
        if tag == "form":
            self.forms.append({})
        elif tag == "select":
            self._select = given["name"] if sent else None
        elif tag == "textarea" and sent:
            self._textarea = given["name"]
        elif tag == "option" and self._select and "selected" in given:
            self.forms[-1][self._select] = given["value"]
        elif tag == "input" and sent and given.get("type") != "checkbox":
            self._add(given["name"], given.get("value", ""))
        elif tag == "input" and sent and "checked" in given:
            self._add(given["name"], given.get("value", "on"))

    def handle_data(self, data):
        if self._textarea:
            self.forms[-1][self._textarea] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self._textarea = None

    def _add(self, name, value):
        """A name that comes again has a list of values."""
        earlier = self.forms[-1].get(name)
        several = earlier if isinstance(earlier, list) else [earlier]
        self.forms[-1][name] = value if earlier is None else [*several, value]


def form_in(page, field):
    """What the page's form with this field would send if nobody touched it."""
    return next(form for form in _Forms(page).forms if field in form)


def applied(person, path, form=None):
    """Sends the form, and presses Apply if a preview of moved grades comes back."""
    response = person.post(path, form or {})
    if 'name="previewed"' in response.text:
        return person.post(path, form_in(response.text, "previewed"))
    return response
