from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.desk.transfer.files.dates import DateOrder, read_date
from solver.formats.records import ValueProblem


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-14", "2027/3/14", "2027.03.14.", "20270314", 20270314, "2027年3月14日"),
        *("14/03/2027", "14.3.2027", "14-03-2027", "3/14/2027", "3/14/27", "１４/０３/２０２７"),
        *("14 Mar 2027", "14-MAR-27", "March 14, 2027", "Sunday, the 14th of March 2027"),
        *("2027-Mar-14", "14Mar2027", "Sun 14 Mar. 2027", "'2027-03-14", "2027–03–14"),
        *("2027-03-14 00:00:00", "2027-03-14T00:00:00.000Z", "3/14/2027 12:00 AM"),
        *("2027-03-14T00:00:00+05:30", "14/03/2027 18:30", "46460", 46460, "46460.0"),
    ],
)
def test_a_spelling_with_one_reading(text):
    assert read_date(text, None) == date(2027, 3, 14)


@pytest.mark.parametrize("text", ["03/04/2027", "3.4.2027", "3-4-27"])
def test_a_spelling_with_two_readings_is_never_guessed(text):
    with pytest.raises(ValueProblem, match=r"4 March 2027 or 3 April 2027.*day-first or month"):
        read_date(text, None)
    assert read_date(text, DateOrder.DAY_FIRST) == date(2027, 4, 3)
    assert read_date(text, DateOrder.MONTH_FIRST) == date(2027, 3, 4)


@pytest.mark.parametrize(
    ("text", "order", "message"),
    [
        ("27/03/14", None, "27 March 2014 or 14 March 2027"),
        ("3/14/2027", DateOrder.DAY_FIRST, "not a day-first date"),
        ("2027-03-13T23:00:00Z", None, "either of two days"),
        *(
            (text, None, "is not a date")
            for text in ["2027-02-29", "14 March", "March 2027", "2027", "soon", "0000-01-01", True]
        ),
    ],
)
def test_what_is_not_one_date(text, order, message):
    with pytest.raises(ValueProblem, match=message):
        read_date(text, order)


@given(st.dates(date(2000, 1, 1), date(2099, 12, 31)))
def test_no_date_is_misread(day):
    for pattern in ("%Y-%m-%d", "%d %B %Y", "%a, %b %d, %Y", "%A %d-%b-%y"):
        assert read_date(day.strftime(pattern), None) == day
    for pattern, order in (("%d/%m/%y", DateOrder.DAY_FIRST), ("%m/%d/%Y", DateOrder.MONTH_FIRST)):
        assert read_date(day.strftime(pattern), order) == day
        with suppress(ValueProblem):
            assert read_date(day.strftime(pattern), None) == day
