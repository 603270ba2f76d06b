"""Marks a typed formula by its values, so any equal form is right. Nothing typed is executed."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

LONGEST = 60
ONE_ROUNDING = 0.005
_TRIALS = (
    {"q": 0.31, "n": 7, "b": 5, "σ": 1.7, "ρ": 0.23, "e": math.e},
    {"q": 0.83, "n": 3, "b": 12, "σ": 0.6, "ρ": 0.71, "e": math.e},
)
_SPELLINGS = {
    **dict.fromkeys(("sigma", "s"), "σ"),
    **dict.fromkeys(("rho", "r"), "ρ"),
    **dict.fromkeys("×·x", "*"),
    **dict.fromkeys("[{", "("),
    **dict.fromkeys("]}", ")"),
    **dict.fromkeys(("log2", "log₂"), "lb"),
    **{"−": "-", "÷": "/", "⁄": "/", "^": "**", "ᴺ": "** n", "%": "/100", "log": "ln"},
}
_TOKEN = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+|sigma|rho|exp|log[2₂]?|ln|\*\*|\S")
_SIDE_BY_SIDE = re.compile(r"(?:(?<=[0-9.)])|(?<= [qnbσρe])) (?=[0-9.(a-zσρ])")
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_FUNCTIONS = {"ln": math.log, "lb": math.log2, "exp": math.exp}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
}


def _value(node: Any, letters: Mapping[str, float]) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.Name(letter):
            return letters[letter]
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value(operand, letters))
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left, letters), _value(right, letters))
        case ast.Call(ast.Name(function), [operand]):
            return _FUNCTIONS[function](_value(operand, letters))
    raise ValueError(node)


def values(text: str, side_by_side: str = "*") -> list[float] | None:
    """At each trial. None if it is no formula in q, N, B, σ, ρ and e."""
    text = _RAISED.sub(lambda power: f"^{unicodedata.normalize('NFKC', power[0])} ", text[:LONGEST])
    tokens = _TOKEN.findall(text.lower().replace(",", ".").lstrip(" =≈→"))
    spaced = "".join(f" {_SPELLINGS.get(token, token)}" for token in tokens)
    try:
        formula = ast.parse(_SIDE_BY_SIDE.sub(side_by_side, spaced).strip(), mode="eval").body
        return [_value(formula, letters) for letters in _TRIALS]
    except (SyntaxError, ValueError, KeyError, ArithmeticError):
        return None


def same(text: str, formula: str) -> bool:
    """Where the answer is a plain number, such as 1/e, it may be rounded to two places."""
    typed, wanted = values(text), values(formula)
    assert wanted, formula
    tolerance = ONE_ROUNDING if len(set(wanted)) == 1 else 1e-9
    return typed is not None and math.dist(typed, wanted) <= tolerance * math.sqrt(len(wanted))
