"""Finds a corpus's files, and reads them in pieces."""
