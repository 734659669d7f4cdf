"""Shows a result as text, JSON, JUnit, HTML or CSV."""
