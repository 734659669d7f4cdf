"""Problems and the versions of their packages."""
