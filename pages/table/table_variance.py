"""How much variance an average of B trees keeps, if any two have correlation ρ."""

import streamlit as st

from labs import charts, variance
from labs.working import figure
from pages.parts import bench

table = bench.table()
words, picture = st.columns([2, 3], gap="large")

with words:
    st.write(
        "One tree’s answer varies, by its **variance** σ². An average of B trees keeps "
        "ρσ² + (1 − ρ)σ²/B of it, where **ρ** is the share that the trees have in common. The line "
        f"is this formula. Each dot is measured on {variance.FORESTS} simulated forests."
    )
    rho = st.slider("Correlation, ρ", 0.0, 1.0, 0.2, 0.01)
    trees = st.select_slider("Trees, B", variance.TREE_COUNTS, 100)
    seed = bench.seed()
    st.caption("You set ρ here. To measure it takes many fresh samples, and a table is only one.")

with picture:
    curve = variance.curve(rho, seed)
    bench.chart(charts.variance(curve, trees), "The variance of an average")
    left = curve.exact[trees]
    bench.outcome(
        f"With B = {trees:,}, the formula leaves {left:.1%} of one tree’s variance, and the "
        f"simulation {curve.simulated[trees]:.1%}. No number of trees takes the formula below {rho:.0%}."
    )
    spread = variance.among_trees(table, seed)
    answer = "vote for a row’s own class (1 or 0)" if table.classify else "prediction for a row"
    bench.outcome(
        f"On your table, a tree’s {answer} varies from tree to tree with a variance of "
        f"{figure(spread)}. If σ² were that, the average would keep {figure(left * spread)}."
    )
