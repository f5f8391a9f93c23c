"""What can be said of a wrong answer in any exercise, from its errors and its results alone."""

import re
from typing import Any

import numpy as np

from .calls import Outcome, Rule
from .canonical import canonical, numbers_in, same, shape_of

PRINTS = "Your function prints, but returns nothing. Hand the result back with `return`."
NO_RETURN = "Your function returns nothing. Does every path through it end in a `return`?"
CHANGES = "Your function changes its input, so the caller's data is spoilt. Work on a copy."
NAN = "There is a NaN (not a number) in your result. Look for 0 / 0, 0 * inf, or a mean of nothing."
INFINITE = "Your result is infinite. Look for a division by 0, log(0), or exp of a large number."
INTEGERS = "The fractions are lost. Look for `//`, or for floats stored in an array of integers."
ROUNDED = "Very close, but five digits must agree. Look for rounding, or a constant above 1e-8."
SCALED = "Your values are in the right proportions, at the wrong scale. What do you divide by?"
ERRORS = {  # a pattern in an error's text, and what usually causes it
    r"(?s)(Type|Value)Error.*bincount|no negative elements": (
        "`np.bincount` counts only whole numbers from 0 up, and this input holds others. "
        "`np.unique(values, return_counts=True)` counts anything."
    ),
    r"NameError|UnboundLocalError": (
        "A name is used before it has a value. Check its spelling, and its import or assignment."
    ),
    r"ZeroDivisionError": "It divides by 0. Look for an empty group, or a distance of 0.",
    r"math domain error|expected a positive": "It takes the log of 0, or of a negative number.",
    r"RecursionError": "The recursion never ends. On this input, no stopping rule applies.",
    r"empty sequence|zero-size array|is empty": "It works on a group that is empty.",
    r"broadcast|matmul|not aligned": "Two arrays have shapes that do not fit. Print each `.shape`.",
    r"truth value of an array": "`if`, `and` and `or` need one value, and here they get an array.",
    r"used as indices|only integer|indices must be": "An index is not a whole number, or a mask.",
    r"IndexError": "An index is outside its array. Check rows against columns, and the last step.",
    r"KeyError": "A dict is asked for a key that it does not have.",
    r"'list' (object has no|and )|and 'list'": "A list is used as an array. Try `np.asarray`.",
    r"'numpy.ndarray' object has no|unhashable": "An array is used as a list, or as a dict's key.",
    r"dtype\('<U|convert string": "Text is used as a number. Labels can be of any type.",
    r"Singular matrix": "It inverts a matrix that has no inverse.",
    r"positional argument": "A call has the wrong number of arguments. Keep the stub's parameters.",
    r"is not callable": "Something is called that is no function. Has a variable taken its name?",
}


def symptom(rule: Rule, outcome: Outcome, got: Any, expected: Any) -> str:
    """What one case shows. `got` is the outcome's result, or the part of it that is wrong."""
    if outcome.kind == "crashed":
        return next((why for error, why in ERRORS.items() if re.search(error, outcome.detail)), "")
    if rule.decimals is not None and isinstance(got, str):  # the digest of a number
        return f"That is not the number, to the nearest {0.1**rule.decimals:g}. Go over each step."
    if rule.decimals is not None:
        return "The answer is one number, with a decimal point and no quotes, such as 0.25."
    if outcome.kind == "changed its input":
        return CHANGES
    if outcome.value is None:
        return PRINTS if outcome.printed else NO_RETURN
    if got is None:
        return "That part is None. Does every path give it a value?"
    if isinstance(got, dict) and "wrong form" in got:
        return "The result does not have the form that the exercise asks for."
    if isinstance(got, dict) != isinstance(expected, dict):
        return "No dict is expected here." if isinstance(got, dict) else "A dict is expected here."
    if isinstance(got, dict) and got.keys() != expected.keys():
        return f"The keys are wrong: expected {', '.join(expected)}, but got {', '.join(got)}."
    if isinstance(got, dict) and rule.view:
        facts = [fact.strip("'") for fact in expected if not same(got[fact], expected[fact])]
        return f"What differs: {'; '.join(facts)}."
    if shape_of(got) != shape_of(expected):
        return f"The shape is wrong: expected {shape_of(expected)}, but got {shape_of(got)}."
    if np.isnan(numbers_in(got)).any():
        return NAN
    if np.isinf(numbers_in(got)).sum() > np.isinf(numbers_in(expected)).sum():
        return INFINITE
    return ""


def pattern(outcomes: list[Outcome], wrong: list[tuple[Any, Any]]) -> str:
    """What is true of all the wrong results, each of which comes with the expected one."""
    if len(wrong) > 1 and all(same(outcome.value, outcomes[0].value) for outcome in outcomes):
        return "It gives the same result for every input."
    if len(wrong) > 1 and all(is_reordered(got, expected) for got, expected in wrong):
        return "The values are right, but their order is not."
    pairs = [(np.array(numbers_in(got)), np.array(numbers_in(expected))) for got, expected in wrong]
    pairs = [(a, b) for a, b in pairs if len(a) == len(b) > 0 and np.isfinite([a, b]).all()]
    return number_pattern(pairs) if len(pairs) >= 0.8 * len(wrong) else ""


def is_reordered(got: Any, expected: Any) -> bool:
    if not isinstance(got, list) or not isinstance(expected, list):
        return False
    return sorted(map(canonical, got)) == sorted(map(canonical, expected))


@np.errstate(all="ignore")
def number_pattern(pairs: list[tuple[np.ndarray, np.ndarray]]) -> str:
    """How the numbers of the wrong results follow from the right ones, the most telling first."""
    got, right = np.concatenate(pairs, axis=1)
    if np.array_equal(got, right):
        return ""
    if len(got) > 1 and np.array_equal(got, np.trunc(right)):
        return INTEGERS
    if not got.any():
        return "Where it is wrong, your result is 0."
    factor, shift = got @ right / (right @ right), np.mean(got - right)
    formulas = {
        "The sign is wrong.": -right,
        "Your result is 1 minus the right one.": 1 - right,
        "Your result is the square of the right one. Is a square root missing?": right**2,
        "Your result is the square root of the right one.": np.sqrt(right),
        "Your result is 1 over the right one.": 1 / right,
        f"Your result is off by {shift:+.3g}.": right + shift,
        f"Your result is {factor:.4g} times the right one.": factor * right,
    }
    for text, values in formulas.items():
        if agree(got, values) and len(set(right)) >= 3:  # fewer would fit by chance
            return text
    if len(pairs) >= 3 and np.abs(got - right).max() < min(5.1e-3, 0.02 * np.abs(right).max()):
        return ROUNDED
    several = [(a, b) for a, b in pairs if len(set(b[b != 0])) > 1]
    if len(several) >= 3 and all(agree(a, b * (a @ b) / (b @ b)) for a, b in several):
        return SCALED
    amounts = len(pairs) >= 8 and np.any(right % 1)  # whole numbers may be labels or rows
    if amounts and (all(got >= right) or all(got <= right)):
        return f"Where it is wrong, your result is too {'large' if all(got >= right) else 'small'}."
    return ""


def agree(got: np.ndarray, values: np.ndarray) -> bool:
    return np.allclose(got, values, rtol=3e-5, atol=2e-6)


def first_difference(got: Any, expected: Any, place: str = "") -> str:
    """Where two long results first differ.

    >>> first_difference([[1.0, 2.0], [3.0, 5.0]], [[1.0, 2.0], [3.0, 4.0]])
    'at [1][1], expected 4 and got 5'
    """
    inside: list[Any] = []
    if isinstance(got, list) and isinstance(expected, list) and len(got) == len(expected):
        inside = list(range(len(got)))
    if isinstance(got, dict) and isinstance(expected, dict) and got.keys() == expected.keys():
        inside = list(expected)
    for index in inside:
        if not same(got[index], expected[index]):
            return first_difference(got[index], expected[index], f"{place}[{index}]")
    return place and f"at {place}, expected {canonical(expected):.80} and got {canonical(got):.80}"
