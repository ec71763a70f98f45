"""Columns, fields, documents and batches, in Arrow."""
