"""Dates, however they are spelled."""

import datetime
import re
from typing import NamedTuple

from papershelf.text.folding import fold

# English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = (
    "jan|ene|gen",
    "feb|fev",
    "mar|maer|maa|mrz|mrt",
    "apr|avr|abr",
    "may|mai|mag|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aou|ago",
    "sep|set",
    "oct|okt|ott|out",
    "nov",
    "dec|dez|dic",
)
_MONTH = re.compile("(?<![a-z])(?:" + "|".join(f"({names})" for names in _MONTHS) + ")")
_TIME = re.compile(r"(?:t|\b)\d\d?:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]m)?(?: ?[+-]\d\d:?\d\d|z)?")
_YEAR = re.compile(r"(?<!\d)(?:1\d|2[01])\d\d(?!\d)")
"""In a value that is known to be a date."""
YEAR = r"(?:1[6-9]|20)\d\d"
"""In running text, where most numbers are something else."""
MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?"
)
DATE = re.compile(
    rf"(?<![\d/:])(?<!\d[-–.])(?:(?:\d\d? )?{MONTH},? ?(?:\d\d?(?:st|nd|rd|th)?,? )?{YEAR}"
    rf"|{YEAR}(?:[-./][01]?\d(?:[-./][0-3]?\d)?(?!\d)|,? {MONTH}(?: \d\d?\b)?)?"
    rf"|(?:\d\d?/)?\d\d?/{YEAR})(?!\d|[-–.]\d)[a-z]?(?![A-Za-z])"
)
_NUMERIC = re.compile(r"(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


class Date(NamedTuple):
    year: int | None = None
    month: int | None = None
    day: int | None = None
    ambiguous: bool = False
    """Day and month could be either way round, so both are left out."""


def parse_date(written: str) -> Date:
    text = _TIME.sub("", fold(written[:100])).strip()
    text = re.sub(r"(?<=\w); ?\d.*", "", text)  # the volume, in Vancouver's "2021 Mar;11(18)"
    text = re.sub(r"^([12])[,.' ](\d{3})$", r"\1\2", re.sub(r"^(\d{4,5})[.,]0+$", r"\1", text))
    if numeric := _NUMERIC.fullmatch(text):
        return _numeric_date(int(numeric[1]), numeric[2], int(numeric[3]), full_year(numeric[4]))
    if re.fullmatch(r"[2-5]\d{4}(\.\d+)?", text):
        day = SPREADSHEET_EPOCH + datetime.timedelta(int(text[:5]))
        return Date(day.year, day.month, day.day)
    if re.fullmatch(r"1\d{9}(\d{3})?", text):
        day = datetime.datetime.fromtimestamp(int(text[:10]), datetime.UTC).date()
        return Date(day.year, day.month, day.day)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(t\d*z?)?$", r"\1-\2-\3", text)
    text = re.sub(r"^((?:19|20)\d\d)(0[1-9]|1[0-2])$", r"\1-\2", text)
    named = _MONTH.search(text)
    year = _YEAR.search(text) or (named and re.search(r"(?<=[-' ])\d\d$", text))
    if not year:
        return Date()
    numbers = [int(n) for n in re.findall(r"\d+", f"{text[: year.start()]} {text[year.end() :]}")]
    if named:
        return checked_date(full_year(year[0]), named.lastindex, *numbers[:1])
    return checked_date(int(year[0]), *numbers[:2])


def year_in(text: str) -> int | None:
    """The year that a venue or the like names, as "ICML2021" does and "Report 2021/12" does not."""
    found = re.search(rf"(?<![\d.:/-])(?=19[5-9]|20[0-4]){YEAR}(?![\w/-]|\.\d)", text)
    return int(found[0]) if found else None


def arxiv_date(identifier: str) -> Date:
    """The month in which a preprint was posted, with which the number in its id starts."""
    found = re.search(r"(?:^|/)(\d\d)([01]\d)", identifier)
    return checked_date(full_year(found[1]), int(found[2])) if found else Date()


def parse_month(written: str) -> int | None:
    text = fold(written)
    if named := _MONTH.search(text):
        return named.lastindex
    number = re.search(r"\d\d?", text)
    return int(number[0]) if number else None


def checked_date(year: int, month: int | None = None, day: int | None = None) -> Date:
    """The date, without the parts that no calendar has."""
    if not month or month > 12:
        return Date(year)
    try:
        return Date(year, month, datetime.date(year, month, day or 0).day)
    except (ValueError, OverflowError):
        return Date(year, month)


def day_comes_first(dates: list[str]) -> bool | None:
    """What a file's dates, such as 25/01/2024, show about its 01/02/2024."""
    found = [match for date in dates if (match := _NUMERIC.match(date))]
    first, second = (any(int(match[part]) > 12 for match in found) for part in (1, 3))
    return None if first == second else first


def year_first(written: str, day_first: bool) -> str:
    """Respell 01/02/2024 so that it can be read only one way."""
    if not (found := _NUMERIC.match(written)):
        return written
    month, day = (found[3], found[1]) if day_first else (found[1], found[3])
    return f"{full_year(found[4])}-{month}-{day}"


def _numeric_date(first: int, separator: str, second: int, year: int) -> Date:
    if not _YEAR.fullmatch(str(year)):
        return Date()
    if second > 12:
        return checked_date(year, first, second)
    if first > 12 or first == second or separator == ".":
        return checked_date(year, second, first)
    return Date(year, ambiguous=True)


def full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < 50 else 1900)
