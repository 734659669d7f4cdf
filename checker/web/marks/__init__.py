"""A person's last word: grades set by hand, void submissions, comments, and columns."""
