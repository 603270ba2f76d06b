"""Where a forest fails, where it does not care, and how it stands against its rivals."""
