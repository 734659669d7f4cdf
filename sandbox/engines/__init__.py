"""The ways to start a runner: in Docker, under bubblewrap, or with no protection."""
