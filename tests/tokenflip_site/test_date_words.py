from datetime import date

from django.utils import dates, translation

from puzzles.core.days import long_date
from tools.catalogues import extracting


def test_no_message_replaces_the_translation_of_a_day_or_a_month():
    tables = (dates.WEEKDAYS, dates.WEEKDAYS_ABBR, dates.MONTHS, dates.MONTHS_3)
    messages = extracting.template()
    assert [name for table in tables for name in map(str, table.values()) if name in messages] == []


def test_a_long_date_is_written_as_the_language_writes_it():
    with translation.override("de"):
        assert long_date(date(2027, 2, 3)) == "Mittwoch, 3. Februar 2027"
