"""The neural system."""
