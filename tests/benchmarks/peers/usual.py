"""The first-split counter as it is usually written: scikit-learn and Altair, redone in each rerun."""

from pathlib import Path

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st
from sklearn.tree import DecisionTreeClassifier

st.title("Usual")
loans = pd.read_csv(Path(__file__).parents[3] / "data" / "loans.csv", index_col="applicant")
X, y = loans.iloc[:, :-1].to_numpy(), loans["repaid"].to_numpy()
seed = st.slider("Value", 0, 1000)
random = np.random.default_rng(seed)
firsts = []
for tree in range(60):
    bag = random.integers(len(y), size=len(y))
    stump = DecisionTreeClassifier(max_depth=1, max_features=2, random_state=seed + tree)
    root = stump.fit(X[bag], y[bag]).tree_.feature[0]
    firsts.append(loans.columns[root] if root >= 0 else "no split")
counts = pd.Series(firsts, name="feature").value_counts().reset_index()
st.altair_chart(alt.Chart(counts).mark_bar().encode(x="count", y="feature"))
st.text(seed)
