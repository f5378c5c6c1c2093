import pytest
from babel.messages.catalog import Catalog
from django.conf import settings

from tools.catalogues import checking, extracting, files

REFRESH = "Run `make messages`, and translate what it lists."


@pytest.fixture(scope="module")
def template():
    return extracting.template()


@pytest.mark.parametrize("language", files.languages())
def test_a_catalogue_is_whole_and_compiled(language, template):
    catalogue = files.read(language)
    assert list(checking.problems(catalogue, template)) == [], REFRESH
    assert files.path_of(language).with_suffix(".mo").read_bytes() == files.compiled(catalogue)


def test_each_scripts_messages_are_listed(template):
    assert settings.SCRIPT_MESSAGES.read_text() == files.script_index_text(template), REFRESH


def test_messages_come_from_python_templates_and_scripts_with_their_notes(template):
    noted = {name[-3:] for each in template if each.auto_comments for name, _ in each.locations}
    assert noted >= {".py", "tml", ".js"}


MOVES = ("%(count)s move", "%(count)s moves")


def problems_of(locale, message, translation, flags=()):
    template, catalogue = Catalog(), Catalog(locale)
    template.add(message)
    catalogue.add(message, translation, flags=flags)
    return " ".join(checking.problems(catalogue, template))


@pytest.mark.parametrize(
    ("locale", "message", "translation", "problem"),
    [
        ("es", "Row %(row)s", "", "is not translated"),
        ("es", "Row %(row)s", "Fila", "other placeholders"),
        ("es", "Row %(row)s", "Fila %(fila)s", "other placeholders"),
        ("es", "Row %(row)s", "Fila %(row)d", "other placeholders"),
        ("es", "Row %(row)s", "Fila %(row)s, 5%", "must not have %"),
        ("es", "<b>Play</b>", "<b>Jugar", "other tags"),
        ("es", "Play", 'Pulsa "Jugar"', 'must not have "'),
        ("fr", MOVES, ("Un coup", *["%(count)s coups"] * 2), "other placeholders"),
        ("de", ("%(a)s: %(count)s", "%(a)s: %(count)s"), ("%(count)s", "%(a)s %(count)s"), "other"),
        ("ar", MOVES, ("a", "b"), "needs 6 plural forms"),
        ("ar", MOVES, ("a", "b", "c", "d", "e", "f"), "other placeholders"),
    ],
)
def test_a_faulty_translation_is_named(locale, message, translation, problem):
    assert problem in problems_of(locale, message, translation)


def test_a_guess_by_the_refresh_is_not_a_translation():
    assert "is not translated" in problems_of("es", "Play", "Jugar", flags=["fuzzy"])


def test_a_form_for_one_number_may_spell_it_out():
    assert problems_of("ar", MOVES, ("a", "b", "c", *["%(count)s d"] * 3)) == ""


def test_a_missing_entry_and_a_stale_one_are_named():
    template, catalogue = Catalog(), Catalog("es")
    template.add("Play")
    catalogue.add("Start", "Empezar")
    found = list(checking.problems(catalogue, template))
    assert found == ["'Play' is missing.", "'Start' is no longer used."]
