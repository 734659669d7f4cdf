"""Taking, judging and showing submissions and trial runs."""
