"""What a class sees of its own work on a scored problem: the standings, and the gallery."""
