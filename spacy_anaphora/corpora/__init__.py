"""Annotated corpora: one reader and writer per format, over one record type."""
