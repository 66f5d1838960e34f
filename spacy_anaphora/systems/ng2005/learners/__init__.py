"""Classifiers over small whole numbers. They know nothing of spaCy, and predict from arrays."""
