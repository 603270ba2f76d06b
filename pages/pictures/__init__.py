"""The drawings that belong to one page: markup from Python, with its style and listeners."""
