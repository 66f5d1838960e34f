"""Resolved text: the text with its anaphors replaced by what they stand for."""
