"""From results to grades, and the gradebook."""
