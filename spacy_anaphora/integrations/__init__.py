"""Adapters for retrieval frameworks. Each needs its extra."""
