"""The playground as it is usually built: scikit-learn, and an Altair heat map of a predicted grid.

It has the points and the resolution of `playground?trees=200`, but draws only the forest's map.
Run it from the checkout: `python -m streamlit run tests/benchmarks/peers/playground.py`.
"""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st
from sklearn.ensemble import RandomForestClassifier

from labs.playground.points import Source, fresh_points, training_points
from labs.playground.regions import CELLS

seed = st.session_state.get("seed", 0) + st.button("New seed")
st.session_state["seed"] = seed

source = Source("moons", points=200, noise=0.2, seed=seed)
points = training_points(source)
forest = RandomForestClassifier(200, max_features=1, oob_score=True, random_state=seed)
forest.fit(points.X, points.y)

span = source.shape.across
size = (span.high - span.low) / CELLS
edges = span.low + size * np.arange(CELLS)
corners = np.stack(np.meshgrid(edges, edges), axis=-1).reshape(-1, 2)
cells = pd.DataFrame(np.hstack([corners, corners + size]), columns=["x", "y", "x2", "y2"])
cells["share"] = forest.predict_proba(corners + size / 2)[:, 1]
dots = pd.DataFrame({"x": points.X[:, 0], "y": points.X[:, 1], "share": points.y})

colour = alt.Color("share:Q", scale=alt.Scale(scheme="blueorange", reverse=True), legend=None)
heat = alt.Chart(cells).mark_rect(opacity=0.4).encode(x="x", y="y", x2="x2", y2="y2", color=colour)
scatter = alt.Chart(dots).mark_circle(opacity=1).encode(x="x", y="y", color=colour)

st.title("What does a forest look like?")
st.altair_chart(heat + scatter, width=340, height=340)
st.text(
    f"Train error {1 - forest.score(points.X, points.y):.1%}, OOB {1 - forest.oob_score_:.1%}, "
    f"test {1 - forest.score(*fresh_points(source.data, source.noise, seed)):.1%}"
)
st.text(f"Seed {seed}")
