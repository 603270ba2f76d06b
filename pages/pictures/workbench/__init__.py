"""The workbench's drawings. Each takes the user's text as it is, and escapes it here."""
