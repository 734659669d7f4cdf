"""The ways to make a slot: in a container, under bubblewrap, or with no protection."""
