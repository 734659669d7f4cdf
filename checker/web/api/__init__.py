"""Both ends of the API that `sokol submit` speaks."""
