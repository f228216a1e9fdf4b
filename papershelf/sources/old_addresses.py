"""A paper's address in the site that this one replaces, from `redirect_from`."""

import re
from pathlib import PurePosixPath

from papershelf.core import paths
from papershelf.core.model import Record
from papershelf.core.problems import error
from papershelf.sources.entry import quoted


def old_address(record: Record) -> str:
    file = PurePosixPath(record.source.file)
    # Hugo makes a page bundle's address from its folder's name in this way.
    folder = re.sub(r"\s+", "-", file.parent.name.lower()) if file.stem == "index" else None
    given = record.redirect_from[0].replace("{folder}", folder or file.parent.name)
    given = given.replace("{file}", file.stem)
    if not (address := paths.of_page(given)):
        cause = f"the old address {quoted(given)} is not that of a page inside the site"
        raise error(record.source, cause, "make `redirect_from` a path such as publication/{file}/")
    return address
