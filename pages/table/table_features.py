"""Which feature the trees ask about first, if each split may use only m of them."""

import streamlit as st

from labs import charts, features
from pages.parts import bench

table = bench.table()
p = len(table.features)
words, picture = st.columns([2, 3], gap="large")

with words:
    st.write(
        "Trees that all begin with the same question are much alike. So a random forest offers each "
        "split only **m** features, drawn at random. Lower m, and count the first questions."
    )
    label = f"Features offered, m, of {p}"
    m = st.radio(label, range(1, p + 1), table.usual_m - 1, horizontal=True)
    trees = st.slider("Trees", 10, 200, 60, 10)
    bootstrap = st.toggle("Each tree grows on its own bag", True)
    seed = bench.seed()
    if any(map(table.is_category, range(p))):
        st.caption(
            "The forest numbers a column’s words in alphabetical order, and splits those numbers."
        )

with picture:
    census = features.census(trees, bootstrap, m, seed, table)
    bench.chart(charts.first_splits(census), "First splits")
    used = [(column, count) for column, count in census.counts.most_common() if column < p]
    if used:
        most = used[0][1]
        names = (f"“{table.features[at]}”" for at, count in used if count == most)
        leaders = " and as many with ".join(names)
        bench.outcome(
            f"With m = {m}, {most} of the {trees} trees begin with {leaders}. In all, the first "
            f"questions use {len(used)} of the {p} features."
        )
    else:
        bench.outcome("No tree found a split.")
