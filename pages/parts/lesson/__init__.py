"""What a page is made of: settings, controls, steps, guesses, checks and the course path."""
