"""Say how the columns were read, wherever that is not what the cells literally hold."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

import pandas as pd

from labs.tables.columns import Column
from labs.tables.dates import ISO
from labs.tables.phrases import counted, listed, numbered, quoted

DATE_NAME = re.compile(r"(?i)dat(e|um)|\bwhen\b|\bday\b")
SERIAL_DATES = (20_000, 60_000)  # 1954 to 2064


def describe_columns(columns: list[Column], texts: Mapping[str, pd.Series]) -> list[str]:
    """One sentence for each kind of change, naming every column that it touched."""
    touched = defaultdict(list)
    notes: list[str] = []
    for column in columns:
        name = column.recipe["name"]
        for change in dict.fromkeys(_changes(column, texts[name])):
            touched[change].append(name)
        notes += filter(None, [_strays(column), _doubt(column, texts[name]), _respelled(column)])
    return [f"In {listed(names)}, {change}." for change, names in touched.items()] + notes


def _changes(column: Column, text: pd.Series) -> Iterator[str]:
    recipe, strays = column.recipe, {"", *column.strays.unique()}
    if words := [word for word in text[column.values.isna()].unique() if word not in strays]:
        yield f"read {listed(words)} as missing"
    if recipe["type"] == "number":
        yield from _number_changes(column, text)
    elif recipe["type"] == "date":
        yield from map(_date_change, recipe["formats"])
        if any("%y" in spelling for spelling in recipe["formats"]):
            yield "read two-digit years as 1969 to 2068"
        if text.str.contains(r":[0-9.]+ ?[-+][0-9]{2}:?[0-9]{2}$").any():
            yield "moved the times to UTC"
    elif column.likely == "number" and column.strays.empty:
        yield "kept the digits as text, because they are very long or start with zeros"


def _number_changes(column: Column, text: pd.Series) -> Iterator[str]:
    recipe = column.recipe
    read = text[column.values.notna()] if column.values.hasnans else text
    comma = recipe["decimal"] == ","
    if DATE_NAME.search(recipe["name"]) and column.values.dropna().between(*SERIAL_DATES).all():
        yield "kept what look like a spreadsheet's day numbers as numbers, in the same order"
    if comma and read.str.contains(",", regex=False).any():
        yield "read the comma as the decimal mark"
    if recipe["unit"] == "%":
        yield "dropped the percent sign, so 25% is 25"
        if read.str.fullmatch("[^%]*[1-9][^%]*").any():
            yield "some cells have no percent sign and were not rescaled, so 0.25 is 0.25"
    elif recipe["unit"]:
        yield f"dropped {quoted(recipe['unit'])} and kept the numbers"
    unusual = read[~read.str.fullmatch(f"-?[0-9{recipe['decimal']}]+")]
    marks = {
        rf"[0-9][{'.' if comma else ','} '’][0-9]": "dropped the marks between thousands",
        r"\(|[0-9] *-$": "read brackets or a closing minus as a negative number",
        r"^[^0-9]*$": "read a dash in place of an amount as 0",
    }
    if len(unusual):
        yield from (change for mark, change in marks.items() if unusual.str.contains(mark).any())


def _date_change(spelling: str) -> str:
    if spelling == ISO:
        return "read the text as dates (year-month-day)"
    if spelling.startswith(("%H", "%I")):
        return "read the text as times of day, shown on 1 January 1900"
    words = {"d": "day", "m": "month", "b": "month", "B": "month", "y": "year", "Y": "year"}
    order = "-".join(words[code[0]] for code in spelling.split("%")[1:] if code[0] in words)
    return f"read the text as dates ({order})"


def _strays(column: Column) -> str | None:
    if column.strays.empty:
        return None
    name, strays = quoted(column.recipe["name"]), column.strays
    cells = f"{counted(len(strays), 'cell')} that cannot be read as a {column.likely}"
    where = f"{listed(strays.unique().tolist())} in {numbered('row', strays.index)}"
    if column.recipe["type"] == "text":
        return f"Kept {name} as text, because it has {cells}: {where}."
    return f"In {name}, {cells} became missing: {where}."


def _doubt(column: Column, text: pd.Series) -> str | None:
    if column.doubt is None:
        return None
    value = column.values[text == column.doubt].iloc[0]
    if pd.isna(value):
        return None
    if column.recipe["type"] == "date":
        reading, remedy = f"{value.day} {value:%B %Y}", "whether the day comes first"
    else:
        reading, remedy = f"{value:.15g}", "the decimal mark"
    return (
        f"In {quoted(column.recipe['name'])}, {quoted(column.doubt)} can be read in two ways and "
        f"was read as {reading}; if that is wrong, set {remedy}."
    )


def _respelled(column: Column) -> str | None:
    pairs = [
        f"{quoted(old)} as {quoted(new)}" for old, new in column.recipe.get("respell", {}).items()
    ]
    if not pairs:
        return None
    return f"In {quoted(column.recipe['name'])}, read {listed(pairs, quote=False)}."
