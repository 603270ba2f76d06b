"""Each row, judged by the trees whose bags left it out."""

import streamlit as st

from labs import charts, oob
from labs.working import figure
from pages.parts import bench

table = bench.table()
words, picture = st.columns([2, 3], gap="large")

with words:
    st.write(
        "A row is **out-of-bag** for each tree whose bag left it out. Those trees never saw it, so "
        "their answer about it is a fair test. The chart shows the first trees."
    )
    with st.container(horizontal=True):
        row = st.number_input("Follow row", 1, len(table.rows), width=140) - 1
        seed = bench.seed()
    trees = st.select_slider("Trees", (1, 2, 3, 5, 10, 20, 60, 200, 500, 2000), 20)
    found = oob.walk_through(trees, seed, table)
    verdict = found.verdicts[row]
    if verdict.scored:
        tie = ", by a tie, which goes to the first class" if verdict.tied else ""
        bench.outcome(
            f"Row {row + 1} is out-of-bag for {verdict.judges:,} of the {trees:,} trees. They say "
            f"“{table.says(verdict.says)}”{tie}. The table says “{table.says(verdict.truth)}”."
        )
    else:
        bench.outcome(f"Row {row + 1} is in every bag, so no tree can judge it. Add trees.")
    st.caption(f"Each split is offered {table.usual_m} of the {len(table.features)} features.")

with picture:
    bench.chart(charts.out_of_bag(found, row), "Out-of-bag answers")
    judged = f"{len(found.scored)} of the {len(table.rows)} rows"
    if found.error is None:
        bench.outcome("No bag left out a row, so there is no out-of-bag error.")
    elif table.classify:
        bench.outcome(
            f"The trees can judge {judged}, and get {len(found.wrong)} wrong. The out-of-bag error "
            f"is {found.error:.1%}. With so few rows, that is only a rough estimate."
        )
    else:
        bench.outcome(
            f"The trees can judge {judged}. The out-of-bag mean squared error is "
            f"{figure(found.error)}. With so few rows, that is only a rough estimate."
        )

bench.rows(found, "Each row’s verdict")
