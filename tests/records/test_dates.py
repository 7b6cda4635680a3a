"""Dates and text, as people save them."""

from datetime import UTC, datetime

import pytest

from companion.errors import InputError
from companion.records.dates import Order, order_of, read_date
from companion.records.files import as_text


@pytest.fixture(autouse=True)
def no_region(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.mark.parametrize(
    "text",
    [
        *("2027-01-08", "2027/1/8", "20270108", "8 Jan 2027", "8-Jan-27", "08.01.2027"),
        *("January 8th, 2027", "Friday, January 8, 2027", " 2027-01-08t00:00 "),
    ],
)
def test_a_date_reads_however_it_is_spelled(text):
    assert read_date(text) == datetime(2027, 1, 8).timestamp()


def test_a_time_and_a_zone_are_kept():
    assert read_date("10/23/2026 7:30 PM") == read_date("23/10/26 19:30")
    assert read_date("10/23/2026 7:30 PM") == datetime(2026, 10, 23, 19, 30).timestamp()
    assert read_date("2027-01-08T19:00:00.5Z") == datetime(2027, 1, 8, 19, tzinfo=UTC).timestamp() + 0.5


@pytest.mark.parametrize(
    "text", ["", "Friday", "Jan 8", "2027", "19:30", "13/13/2027", "1066-10-14", "9" * 99]
)
def test_half_a_date_is_not_filled_in(text):
    with pytest.raises(InputError, match="is not a date"):
        read_date(text)


def test_a_date_of_two_readings_is_settled_by_its_neighbors_or_the_locale_or_refused(monkeypatch):
    with pytest.raises(InputError, match="January or in August; write it as 2027-01-08 or 2027-08-01"):
        read_date("1/8/2027")
    assert order_of(["1/8/2027", "2027-02-20", "1/15/2027"]) is Order.MONTH
    assert order_of(["1/8/2027", "2027-02-20"]) is None
    assert read_date("1/8/2027", Order.DAY) == read_date("2027-08-01")
    for name, date in (("en_US.UTF-8", "2027-01-08"), ("English_United Kingdom.1252", "2027-08-01")):
        monkeypatch.setenv("LC_ALL", name)
        assert read_date("1/8/2027") == read_date(date)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"])
def test_text_reads_in_any_usual_encoding(encoding):
    text = "Zoë,José" + ("\r" if encoding == "mac-roman" else "\r\n")
    assert as_text(text.encode(encoding)) == text
