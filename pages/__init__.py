"""One module per page: its words, controls and layout."""
