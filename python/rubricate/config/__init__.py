"""Pipelines to and from YAML, JSON and XML, in the shapes of Norconex Importer 3 and 4."""
