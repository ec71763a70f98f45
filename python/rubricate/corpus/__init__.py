"""Runs over a corpus: what is left to do, where it is done, and the output that it goes to."""
