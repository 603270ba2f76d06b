"""Interview practice: the question bank, drills, the review schedule and mock interviews."""
