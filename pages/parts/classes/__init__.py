"""Polls, teaching plans, homework tasks, and the class that a tab is in."""
