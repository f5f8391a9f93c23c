"""Read one column as numbers or as categories. A missing value becomes NaN."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..sheets import Readings, SheetError, fold, lines_of, listing, readings, tidy

MISSING = {"", "na", "n/a", "n.a.", "nan", "<na>", "?", "#n/a", "#div/0!", "#value!", "#ref!"}
NO_NUMBER = MISSING | {"none", "null", "missing", "-", "--", "–", "—", "."}  # among numbers only
REGIONS = {"EU", "EMEA", "APAC", "SA", "AF", "US", "GB", "DE", "ZA"}  # beside these, NA is a place
CURRENCIES = "$€£¥₹"
UNIT = re.compile(rf"[{CURRENCIES}%]|(?<=[\d ])[°µ]?[^\W\d_]{{1,6}}(?:/[a-zA-Z]{{1,3}})?$")


class DecimalMark(NamedTuple):
    sign: str | None  # None if the file leaves a doubt
    given: bool  # by the user, and not just seen in the file


def read_column(cells: pd.Series, decimal: DecimalMark, notes: list[str]) -> pd.Series:
    """Floats, or else a pandas Categorical. Each distinct text is looked at only once."""
    if cells.dtype.kind in "iuf":
        return cells.astype(float).where(np.isfinite(cells))
    codes, distinct = pd.factorize(cells)
    cells = pd.Series(pd.Categorical.from_codes(codes, distinct), cells.index, name=cells.name)
    cells = cells.map(lambda cell: tidy(str(cell)), na_action="ignore")
    spellings = Counter({str(text): n for text, n in cells.value_counts(sort=False).items()})
    found = in_one_unit(spellings)
    words = [text for text in spellings if text not in found and text.lower() not in NO_NUMBER]
    if not mostly_numbers([spellings[text] for text in found], [spellings[text] for text in words]):
        category = categories(spellings, str(cells.name), notes)
        return cells.map(category, na_action="ignore").astype("category")
    if words:
        lines = cells.index[cells.isin(words)].tolist()
        notes.append(
            f"{cells.name!r} holds numbers, so {listing([repr(word) for word in words])} "
            f"on {lines_of(lines)} counts as missing."
        )
    return to_floats(cells, found, decimal)


def glance(cells: pd.Series, decimal: DecimalMark) -> pd.Series:
    """A first look at a column, which refuses no number and makes no notes."""
    return read_column(cells, DecimalMark(decimal.sign or ".", given=True), [])


def bare_readings(text: str) -> Readings:
    """The readings of a number, such as "39 mm" or "$5", without its unit."""
    return readings(UNIT.sub("", text))


def in_one_unit(texts: Iterable[str]) -> dict[str, Readings]:
    """The readings of the numbers that have the commonest unit. A currency may be left off."""
    found = {text: numbers for text in texts if (numbers := bare_readings(text))}
    units = {text: "".join(UNIT.findall(text)) for text in found}
    ranked = [unit for unit, _ in Counter(units.values()).most_common()]
    priced = "" in ranked[:2] and "".join(ranked[:2]) in CURRENCIES
    allowed = ranked[: 2 if priced else 1]
    return {text: numbers for text, numbers in found.items() if units[text] in allowed}


def mostly_numbers(numbers: list[int], words: list[int]) -> bool:
    """Are the words only strays? Each list counts how often each distinct text occurs."""
    if sum(numbers) <= sum(words):
        return False
    return sum(words) <= 1 or (len(numbers) > 10 and len(words) <= max(3, len(numbers) / 10))


def decimal_marks(found: Iterable[Readings]) -> set[str]:
    """The decimal marks shown by texts such as 1,5, which have only one reading."""
    return {mark for numbers in found if len(numbers) == 1 for mark in numbers}


def to_floats(cells: pd.Series, found: dict[str, Readings], decimal: DecimalMark) -> pd.Series:
    """Nothing but `decimal=`, or a column that also holds hundreds, makes 1.234 a thousand."""
    shown = decimal_marks(found.values())
    clear = {text: min(n.values()) for text, n in found.items() if len(set(n.values())) == 1}
    has_hundreds = any(abs(number) >= 100 for number in clear.values())
    values = {}
    for text, numbers in found.items():
        own = "," if "," in text else "."
        if text in clear or shown == {own}:
            number = min(numbers.values(), key=abs)
        elif decimal.sign and (decimal.given or (decimal.sign == own and not shown)):
            number = numbers[decimal.sign]
        elif has_hundreds and own not in shown and (shown or decimal.sign):
            number = max(numbers.values(), key=abs)
        else:
            raise SheetError(
                f"Line {cells.index[cells == text][0]}: {text!r} in {cells.name!r} could be "
                f'{numbers["."]:g} or {numbers[","]:g}. Pass decimal="." for the first or '
                'decimal="," for the second.'
            )
        values[text] = number / 100 if "%" in text else number
    return cells.astype(object).map(values).astype(float)


def categories(spellings: Counter[str], name: str, notes: list[str]) -> dict[str, str]:
    """The category of each text that is not missing: the commonest spelling of its word."""
    texts = [text for text, _ in spellings.most_common() if text.lower() not in MISSING]
    if "NA" in spellings and REGIONS.intersection(texts):
        texts.append("NA")
    usual: dict[str, str] = {}
    category = {text: usual.setdefault(fold(text).rstrip("."), text) for text in texts}
    if len(usual) == 1:  # case is all that the column tells, as in the genotypes AA, Aa and aa
        return {text: text for text in texts}
    if merged := [f"{text!r} as {word!r}" for text, word in category.items() if text != word]:
        notes.append(f"In {name!r}, read {listing(merged)}.")
    return category
