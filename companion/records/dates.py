"""Reading a date as people and spreadsheets write it."""

import locale
import os
import re
from collections.abc import Iterable
from datetime import datetime
from enum import Enum
from functools import lru_cache

from dateutil import parser

from companion.errors import InputError
from companion.records.files import quoted

_YEARS = range(1971, 3000)


class Order(Enum):
    """Which comes first in a date such as 1/8/2027."""

    MONTH = "month"
    DAY = "day"


def read_date(text: str, order: Order | None = None) -> float:
    """Returns seconds since 1970. A date with no zone is local, and one with no time is at midnight.

    Raises InputError for what is no whole date, or is one of two that neither `order` nor the locale settles.
    """
    readings = _readings(text)
    if not readings:
        raise InputError(f"{quoted(text)} is not a date; write it like 2027-01-08")
    if len(set(readings.values())) == 1:
        return next(iter(readings.values())).timestamp()
    if order := order or _local_order():
        return readings[order].timestamp()
    one, other = readings.values()
    raise InputError(
        f"the date {quoted(text)} may be in {one:%B} or in {other:%B}; "
        f"write it as {one:%Y-%m-%d} or {other:%Y-%m-%d}"
    )


def is_date(text: str) -> bool:
    """Says whether the text is a whole date, even one that can be read two ways."""
    return bool(_readings(text))


def order_of(texts: Iterable[str]) -> Order | None:
    """The order that a column of dates shows, as 10/23/2026 does for its neighbor 11/6/2026."""
    shown = {order for text in set(texts) if len(readings := _readings(text)) == 1 for order in readings}
    return shown.pop() if len(shown) == 1 else None


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[Order, datetime]:
    """Gives the date under each order that fits it."""
    if sum(map(str.isdigit, text)) < 3:  # The parser is slow to find that words are no date.
        return {}
    if not (numbers := re.match(r"\D*?(\d\d?)([/. -])(\d\d?)\2\d", text)):
        return dict.fromkeys(Order, date) if (date := _parsed(text, Order.MONTH)) else {}
    # Only those who put the day first write dots.
    months = {Order.MONTH: 0 if numbers[2] == "." else int(numbers[1]), Order.DAY: int(numbers[3])}
    readings = {order: _parsed(text, order) for order in Order}
    return {order: date for order, date in readings.items() if date and date.month == months[order]}


def _parsed(text: str, order: Order) -> datetime | None:
    """The parser fills gaps from a default, so a whole date is one that reads alike under two."""
    try:
        one, other = (
            parser.parse(text[:100], default=default, dayfirst=order is Order.DAY)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        return one if one == other and one.year in _YEARS else None
    except (ArithmeticError, ValueError):
        return None


def _local_order() -> Order | None:
    """Canadians write both, and the C locale says nothing. `getlocale` would take C.UTF-8 for American."""
    name = os.environ.get("LC_ALL") or os.environ.get("LC_TIME") or locale.setlocale(locale.LC_CTYPE)
    region = re.split("[.@]", name)[0].partition("_")[2]
    if region in ("", "CA", "Canada"):
        return None
    return Order.MONTH if region in ("US", "United States", "PH", "Philippines") else Order.DAY
