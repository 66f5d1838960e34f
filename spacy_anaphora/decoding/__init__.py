"""Partitions: ways to group mentions, and to choose among the groupings."""
