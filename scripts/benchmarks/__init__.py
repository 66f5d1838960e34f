"""The parts of benchmark.py: its texts, its measurements and its plot."""
