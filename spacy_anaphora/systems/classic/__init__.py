"""Resolvers that need no training. Each is a function from a table and its pairs to scores."""
