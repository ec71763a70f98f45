"""Corpora on disk: sources, resumable output, and runs on one machine or many."""
