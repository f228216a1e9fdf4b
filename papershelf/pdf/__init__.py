"""Reads what the first pages of a PDF say of its paper. Only `add` uses it, never a build.

`pages` turns a file into *lines*, each with its place and its type, and `workers` has that done in
other processes, so that a file that crashes the parser costs only itself. `facts` then finds the
title, the byline and the abstract among the lines, and notes each *doubt* for the owner.

This file imports nothing, so that a worker starts at once.
"""
