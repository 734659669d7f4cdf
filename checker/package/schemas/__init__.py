"""The keys that each of a package's YAML files may hold, as pydantic models."""
