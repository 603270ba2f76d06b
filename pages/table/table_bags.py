"""How many of the table's rows a bag sees."""

import streamlit as st

from labs import bootstrap, charts
from pages.parts import bench

table = bench.table()
rows = len(table.rows)
words, picture = st.columns([2, 3], gap="large")

with words:
    st.write(
        f"Each tree grows on its own **bag**: {rows} draws from your {rows} rows. A row is put back "
        "after each draw. So some rows come twice, and some never."
    )
    with st.container(horizontal=True):
        number = st.number_input("The bag of tree", 1, 999, width=140)
        seed = bench.seed()
    bags = st.select_slider("Bags to count", (10, 30, 100, 300, 1000), 1000)
    exact = bootstrap.exact_share_seen(rows)
    power = str(rows).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    st.write(f"On average, a bag sees 1 − (1 − 1/{rows}){power} = **{exact:.1%}** of your rows.")
    st.write(f"With very many rows, that falls to 1 − 1/e = {bootstrap.LIMIT:.1%}.")

with picture:
    bag = bootstrap.one_bag(number - 1, seed, table=table)
    bench.chart(charts.bag(bag), "One bag")
    left_out = ", ".join(str(row + 1) for row in bag.left_out) or "none"
    bench.outcome(
        f"Bag {number} saw {bag.seen} of the {rows} rows. Left out, and ringed: {left_out}."
    )

    found = bootstrap.many_bags(rows, bags, seed)
    bench.chart(charts.many_bags(found), "Many bags")
    bench.outcome(
        f"{bags:,} bags saw {found.mean:.1%} of the rows on average. The lowest saw "
        f"{found.lowest:.0%}, and the highest {found.highest:.0%}."
    )
