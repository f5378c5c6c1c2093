"""A made-up language with no plain letter in it, so that any such letter was not translated."""

import re
from functools import cache
from string import ascii_letters

from babel.messages.catalog import Catalog

from tools.catalogues import extracting, files

# It poses as Bulgarian, so Django's and the browser's own words, such as months, have no plain
# letters either, and numbers have a decimal comma.
CODE = "bg"

_ACCENTED = dict(
    zip(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ", strict=True)
)
_KEPT_OR_LETTER = re.compile(r"%\(\w+\)[sd]|\{\w+\}|<[^<>]+>|&\w+;|([A-Za-z])")
# Added to js/wording.js. A console error fails a browser test.
_REPORT_UNSENT = """
Object.setPrototypeOf(translations, new Proxy({}, {
  get: (_, message) => console.error(`${location.pathname} was not sent: ${message}`),
}));
"""


def translated(text):
    """Doubling the vowels makes English about 30% longer."""

    def accented(found):
        letter = found[1]
        return _ACCENTED[letter] * (2 if letter in "aeiouAEIOU" else 1) if letter else found[0]

    return _KEPT_OR_LETTER.sub(accented, text)


@cache
def _compiled():
    catalogue = Catalog(CODE, fuzzy=False)
    for message in extracting.template():
        if message.id:
            forms = message.id if message.pluralizable else [message.id]
            strings = tuple(map(translated, forms))
            string = strings if message.pluralizable else strings[0]
            catalogue.add(message.id, string, context=message.context)
    return files.compiled(catalogue)


def install(settings, folder):
    """Makes it the language of every visitor whose browser asks for `CODE`."""
    script = (extracting.ROOT / extracting.SCRIPTS / "wording.js").read_text() + _REPORT_UNSENT
    for name, content in {
        f"locale/{CODE}/LC_MESSAGES/django.mo": _compiled(),
        "static/tokenflip/js/wording.js": script.encode(),
    }.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_bytes(content)
    settings.LOCALE_PATHS = [folder / "locale"]
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, "Псевдо")]
    settings.FORMAT_MODULE_PATH = [settings.FORMAT_MODULE_PATH, f"{__name__}.formats"]
    settings.STATICFILES_DIRS = [folder / "static"]
