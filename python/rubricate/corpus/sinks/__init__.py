"""Writes a run's output."""
