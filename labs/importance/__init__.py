"""Which features mattered: how to measure it, what fools each measure, and what none of them says."""
