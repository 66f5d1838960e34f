"""Named feature sets over the mention table."""
