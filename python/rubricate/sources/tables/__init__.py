"""Parquet, JSON Lines and CSV files, whose rows are the documents."""
