"""The encoder system."""
