"""Outputs that rubricate 0.1 wrote."""
