"""From the files that researchers have to records.

bytes -> decoding -> formats (one reader each) -> Entry -> clean -> Record
"""

from papershelf.sources.files import SourceFile, find_files, is_ignored
from papershelf.sources.reading import read_bytes, read_sources

__all__ = ["SourceFile", "find_files", "is_ignored", "read_bytes", "read_sources"]
