"""What `sokol grade` does with the hand-ins: judging, pages, the CSV and the summary."""
