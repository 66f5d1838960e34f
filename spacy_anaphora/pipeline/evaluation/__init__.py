"""Judging predictions against gold annotation: the components' scorers, and the reports."""
