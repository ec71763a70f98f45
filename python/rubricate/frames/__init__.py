"""The DataFrame libraries."""
