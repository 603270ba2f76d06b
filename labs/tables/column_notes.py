"""Say how the columns were read, wherever that is not what the cells literally hold."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import pandas as pd

from labs.tables.columns import Column
from labs.tables.dates import ISO
from labs.tables.phrases import counted, listed, numbered, quoted
from labs.tables.roles import MAX_CLASSES


def describe_columns(columns: list[Column], texts: Mapping[str, pd.Series]) -> list[str]:
    """One sentence for each kind of change, naming every column that it touched."""
    touched = defaultdict(list)
    notes: list[str] = []
    for column in columns:
        name = column.recipe["name"]
        for change in _changes(column, texts[name]):
            touched[change].append(name)
        notes += filter(None, [_strays(column), _doubt(column, texts[name]), _cases(column)])
    return [f"In {listed(names)}, {change}." for change, names in touched.items()] + notes


def _changes(column: Column, text: pd.Series) -> Iterator[str]:
    recipe = column.recipe
    if words := [word for word in recipe["missing"] if word]:
        yield f"read {listed(words)} as missing"
    if recipe["type"] == "number":
        yield from _number_changes(column, text)
    elif recipe["type"] == "date":
        yield from map(_date_change, recipe["formats"])
        if text.str.contains(r":[0-9.]+ ?[-+][0-9]{2}:?[0-9]{2}$").any():
            yield "moved the times to UTC"
    elif column.likely == "number" and column.strays.empty:
        yield "kept the digits as text, because they are very long or start with zeros"


def _number_changes(column: Column, text: pd.Series) -> Iterator[str]:
    recipe = column.recipe
    read = text[column.values.notna()] if column.values.hasnans else text
    comma = recipe["decimal"] == ","
    if comma and read.str.contains(",", regex=False).any():
        yield "read the comma as the decimal mark"
    if recipe["unit"] == "%":
        yield "dropped the percent sign, so 25% is 25"
    elif recipe["unit"]:
        yield f"dropped {quoted(recipe['unit'])} and kept the numbers"
    unusual = read[read.str.contains(r"[^-0-9,]|-$" if comma else r"[^-0-9.]|-$")]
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


def _cases(column: Column) -> str | None:
    """Yes and yes are probably one category, but Aa and aa are not, so only point them out."""
    if column.recipe["type"] != "text":
        return None
    labels = column.values.dropna().drop_duplicates()
    alike = labels[labels.str.lower().duplicated(keep=False)]
    if alike.empty or len(labels) > MAX_CLASSES:
        return None
    return (
        f"In {quoted(column.recipe['name'])}, {listed(sorted(alike, key=str.lower))} differ only "
        "in their capitals and count as different values."
    )
