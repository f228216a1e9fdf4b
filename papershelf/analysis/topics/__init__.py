"""Topics: found by a fit, kept by the lock, and then changed as the curator says.

Phrases are chosen first and papers are gathered round them. Clustering first and naming
afterwards gives clusters that no phrase describes.
"""
