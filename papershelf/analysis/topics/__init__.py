"""Files each paper under a few topics.

A fit finds topics in the papers' text. The lock keeps these found topics until the next fit. The
curator's rules and pins are applied on top of them at every build.

Phrases are chosen first and papers are clustered round them. Clustering first and naming
afterwards gives clusters that no phrase describes.
"""
