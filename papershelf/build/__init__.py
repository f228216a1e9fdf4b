"""What surrounds the stages when they write a site to disk.

A project says where the inputs are. Guards stop a build that would do harm. The runner keeps
results in the cache and spreads work over the cores. `incremental` skips the pages that have not
changed, and `output` is the only code that writes or deletes in the site's folder.
"""
