"""Every split of the table, the arithmetic of one, and the tree that follows."""

import streamlit as st

from labs import charts, gini, working
from labs.working import NAMES, figure
from pages.parts import bench

WAYS = {False: "In two (CART)", True: "A branch for each value (ID3)"}
table = bench.table()
words, picture = st.columns([2, 3], gap="large")

with words:
    st.write(
        "A tree tries every split of every feature. A split’s **score** says how mixed its groups "
        "still are, and its **gain** is how far that has fallen. The lowest score wins."
    )
    criteria = gini.criteria(table)
    criterion = st.radio("Measure how mixed by", criteria, format_func=NAMES.get, horizontal=True)
    branch_each = False
    if any(map(table.is_category, range(len(table.features)))):
        label = "Split a column of words"
        branch_each = st.radio(label, WAYS, format_func=WAYS.get, horizontal=True)
    found = gini.search(table, criterion, branch_each)
    with st.container(height=390, border=False):
        bench.rows(found, "Every split")

with picture:
    if found.splits:
        bench.chart(charts.split_scores(found), "The score of each split")
        best, *equals = found.best
        ties = f" Splits that tie with it: {len(equals)}. The tree takes the first."
        bench.outcome(
            f"Splits tried: {len(found.splits)}. The best is “{best.question}”, with a score of "
            f"{figure(best.score)} and a gain of {figure(best.gain)}.{ties if equals else ''}"
        )
        ranked = {split.question: split for split in found.ranked}
        chosen = ranked[st.selectbox("The arithmetic of", ranked)]
        bench.lines(working.arithmetic(found, chosen))
    else:
        bench.outcome("Every feature is the same in all rows, so there is no split to try.")

st.subheader("The whole tree", anchor=False)
st.write("Each group is split again in the same way, until it is pure or its rows are alike.")
tree = gini.grow(table, criterion, branch_each)
bench.chart(charts.tree(tree), "The whole tree", stretch=False)
if st.toggle("The same tree as text"):
    bench.lines(str(tree))
