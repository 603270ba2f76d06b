"""Ordinary Streamlit scripts: the five labs on a table of one’s own."""
