"""The arm2 system."""
