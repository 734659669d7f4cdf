"""The checks of `sokol verify`. Each is a function that yields findings."""
