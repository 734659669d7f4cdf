"""What a search did: reads its trace, and says what the trace shows."""
