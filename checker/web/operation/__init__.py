"""Running the server: listening, health, upgrades and backups."""
