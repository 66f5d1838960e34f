"""The ng2005 system."""
