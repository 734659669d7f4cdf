"""Running the server: listening, health and backups."""
