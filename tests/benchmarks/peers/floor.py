"""The least that a Streamlit page can do."""

import streamlit as st

st.title("Floor")
st.text(st.slider("Value", 0, 1000))
