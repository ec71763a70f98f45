"""A run's output: its parts, their records, and the commit that makes them agree."""
