"""The text operations: an options model for each, over the bindings."""
