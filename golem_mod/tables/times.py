"""Dates as days, and times such as 1:31 as seconds or hours."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING

from golem_mod.tables.axis import DAY, EPOCH, ORDERS
from golem_mod.tables.numerals import Value

if TYPE_CHECKING:
    from dateutil.parser import parserinfo

CLOCK = re.compile(
    r"(?P<first>\d{1,4}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d))?(?P<fraction>[.,]\d+)?"
    r" ?(?:(?P<half>[ap])\.?m\.?|(?P<unit>h|min))?",
    re.I,
)
# The seconds need their s, because 1m 31 is somebody's height.
SPOKEN_CLOCK = re.compile(r"(\d+) ?m(?:in|inute)?s? ?(\d\d?(?:[.,]\d+)?) ?s(?:ec|econd)?s?")
FIGURES = re.compile(
    r"(?:[^\W\d]+\.?,? )?"  # a weekday
    r"(?P<date>(\d{4}|\d\d?)(?P<mark>[-/.年月]) ?(\d\d?)"
    r"(?:(?:(?P=mark)|月) ?(\d{4}|\d\d?))?[.月日]?)"
    r"(?:,?[ T](?P<time>\d.*))?"
)
NO_YEAR = 4  # a leap year that nobody writes
FILLERS = ("de", "del", "le", "er", "den", "р", "г")  # noqa: RUF001


def clock(text: str) -> Value | None:
    if spoken := SPOKEN_CLOCK.fullmatch(text):
        seconds = 60 * int(spoken[1]) + float(spoken[2].replace(",", "."))
        return Value("clock", {"minutes": seconds}, text)
    if not (match := CLOCK.fullmatch(text)):
        return None
    first, second = int(match["first"]), int(match["second"])
    fraction = float((match["fraction"] or "0").replace(",", "."))
    if match["half"]:
        first = first % 12 + (12 if match["half"].lower() == "p" else 0)
    if match["third"]:
        seconds = 3600 * first + 60 * second + int(match["third"]) + fraction
        readings = {"hours": seconds / 3600} if match["half"] else {"minutes": seconds}
    else:
        readings = {"minutes": 60 * first + second + fraction, "hours": first + second / 60}
        if fraction or match["unit"] == "min":
            del readings["hours"]
        elif match["half"] or match["unit"]:
            del readings["minutes"]
    return Value("clock", readings, text)


def date_in_figures(text: str) -> Value | None:
    """dateutil would swap a day and a month that do not fit, so it cannot tell what is in doubt."""
    if not (match := FIGURES.fullmatch(text)) or (time := _time_of_day(match["time"])) is None:
        return None
    parts = re.findall(r"\d+", match["date"])
    readings = {}
    for order in _orders(parts, match["mark"], match["date"].endswith(".")):
        fields = dict(zip(ORDERS[order], map(int, parts), strict=False))
        year = fields.get("y", date.today().year)
        if year < 100:
            year += 2000 if year < 69 else 1900  # as POSIX has it
        with suppress(ValueError):
            readings[order] = (datetime(year, fields["m"], fields.get("d", 1)) + time - EPOCH) / DAY
    has_year = len(parts) == 3 or len(parts[0]) == 4
    return Value("date", readings, match["date"], has_year=has_year) if readings else None


def _orders(parts: list[str], mark: str, ends_with_point: bool) -> list[str]:
    """The ways in which these figures could be a date."""
    if len(parts[0]) == 4:
        return ["year-first"] if len(parts) == 3 or mark in "-年" else []
    if len(parts) == 2:  # 2.3 is a number and 2-3 a score, but 2.3. and 2/3 may be dates.
        if mark == ".":
            return ["day-first"] if ends_with_point else []
        return {"/": ["day-first", "month-first"], "月": ["month-first"]}.get(mark, [])
    if len(parts[2]) == 1:
        return []
    orders = ["day-first"] if mark == "." else ["day-first", "month-first"]
    return [*orders, "year-first"] if len(parts[0]) == len(parts[2]) == 2 else orders


def _time_of_day(text: str | None) -> timedelta | None:
    if not text:
        return timedelta()
    with suppress(ValueError):
        moment = datetime.fromisoformat(f"{EPOCH.date()}T{text}")
        return (moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment) - EPOCH
    if not (time := clock(text)):
        return None
    hours = time.readings.get("hours")
    return timedelta(seconds=time.size) if hours is None else timedelta(hours=hours)


def date_in_words(text: str, language: str) -> Value | None:
    """With the month's name, in English or in the reader's language."""
    from dateutil.parser import parse

    names = _names(language)
    if not any(map(names.month, re.findall(r"[^\W\d]+", text))):
        return None
    try:
        moment = parse(text, names, default=datetime(NO_YEAR, 1, 1), ignoretz=True)
        has_year = moment.year != NO_YEAR
        moment = moment if has_year else moment.replace(year=date.today().year)
    except (ValueError, ArithmeticError):
        return None
    return Value("date", dict.fromkeys(ORDERS, (moment - EPOCH) / DAY), has_year=has_year)


@cache
def _names(language: str) -> "parserinfo":
    from babel import Locale, UnknownLocaleError
    from dateutil.parser import parserinfo

    months, weekdays = [*map(list, parserinfo.MONTHS)], []
    with suppress(UnknownLocaleError, ValueError):
        if language != "en":
            locale = Locale.parse(language.replace("-", "_"))
            for context in ("format", "stand-alone"):
                for width in ("wide", "abbreviated"):
                    for number, name in locale.months[context][width].items():
                        months[number - 1].append(name.rstrip("."))
                    weekdays += [name.rstrip(".") for name in locale.days[context][width].values()]
    words = {"MONTHS": [*map(tuple, months)], "JUMP": [*parserinfo.JUMP, *FILLERS, *weekdays]}
    names: parserinfo = type("Names", (parserinfo,), words)()
    return names


def a_year_later(days: float) -> float:
    from dateutil.relativedelta import relativedelta

    return (EPOCH + days * DAY + relativedelta(years=1) - EPOCH) / DAY


def across_new_year(days: list[float]) -> list[float]:
    """Of dates that have no year: in a diary, 5 January comes after 28 December."""
    diary = [day if day >= days[0] else a_year_later(day) for day in days]
    return diary if diary == sorted(diary) and max(days) - min(days) > 365 / 2 else days


def across_noon(hours: list[float]) -> list[float]:
    """In a diary, 1:00 comes after 12:00, and after 23:00."""
    dial = 12 if max(hours) < 13 else 24
    diary = [hour if hour >= hours[0] else hour + dial for hour in hours]
    return diary if diary == sorted(diary) and max(hours) - min(hours) > dial / 2 else hours
