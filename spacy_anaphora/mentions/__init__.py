"""Mentions (ranges of text that refer to something), and the candidates of those that are anaphors.

An anaphor is a mention that may point to another, and a candidate is one that it might point to.
"""
