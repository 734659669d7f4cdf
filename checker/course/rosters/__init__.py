"""Class lists as platforms and people write them, and grades written back into them."""
