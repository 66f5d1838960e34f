"""Decoding: from the scores of candidates to links and clusters.

A cluster is all the mentions of one entity, and a partition divides all mentions into clusters.
"""
