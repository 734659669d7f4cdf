"""The review queue: each student's counted program in turn, with the boxes to mark it."""
