"""Edit a table, paste one, or take an example."""

import streamlit as st

from labs import small_table
from labs.small_table import EXAMPLES, MOST_COLUMNS, MOST_ROWS
from labs.tables import TableError
from pages.parts import bench

NAMES = {"eight": "The eight applicants", "tennis": "Play tennis", "rents": "Rents: a number"}
table, state = bench.table(), st.session_state
grid, side = st.columns([3, 2], gap="large")

with side:
    st.write(
        f"Bring the table from your slides: up to {MOST_ROWS} rows and {MOST_COLUMNS} columns, of "
        "numbers or words. Edit its cells here, or paste it. The labs learn from all its rows."
    )
    with st.container(horizontal=True):
        taken = [EXAMPLES[name] for name in NAMES if st.button(NAMES[name])]
    with st.form("paste", border=False):
        text = st.text_area("Copy cells in a spreadsheet, with the column names, and paste them")
        if st.form_submit_button("Use this table"):
            try:
                pasted, notes = small_table.paste_and_tell(text)
                taken.append(pasted)
                st.text(" ".join(notes))
            except TableError as error:
                bench.refuse(f"{error} The last table stays.")

# The grid must always be given the table that it began with, or it loses every second edit.
# So a table that comes from anywhere else gets a new grid.
if taken or state.get("edited") != table or f"cells {state.grid}" not in state:
    table = state.base = taken[0] if taken else table
    state.grid = state.get("grid", 0) + 1
base, names = state.base, state.base.names

with grid:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first, key = names.index(base.target), f"target {state.grid}"
        target = st.selectbox("Column to predict", names, first, key=key, width=220)
        same = target == base.target
        usual = base.classify if same else small_table.looks_like_classes(base.frame()[target])
        classify = st.toggle("Its values are classes", usual, key=f"classes {state.grid} {target}")
    places = [str(place) for place in range(len(names))]  # a column's own name can be anything
    cells = st.data_editor(
        base.frame().set_axis(places, axis=1).reset_index(drop=True),
        column_config=dict(zip(places, names, strict=True)),
        num_rows="dynamic",
        key=f"cells {state.grid}",
    )
    try:
        table = small_table.of_frame(cells.set_axis(names, axis=1), target, classify)
    except TableError as error:
        bench.refuse(f"{error} The labs keep the last table that worked.")
    state.edited = table
    bench.keep(table)
    kind = f"one of {len(table.classes)} classes" if table.classify else "a number"
    bench.outcome(
        f"The labs learn from {len(table.rows)} rows to predict “{table.target}”, which is {kind}."
    )
