"""What every stage shares.

`model` has the frozen values that flow between the stages: a record is one entry of one file, a
paper is the records of one work merged, and the catalog is everything that the site shows. A
problem is a place, a cause and a remedy. `config` is papershelf.toml, `paths` names every path of
the site, and a `Runner` is how a stage offers work to the cache and to other cores.
"""
