"""What day it is."""

import datetime
import os

from papershelf.core.problems import Location, error


def today() -> datetime.date:
    """The only clock of a build."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return datetime.datetime.now(datetime.UTC).date()
    try:
        return datetime.datetime.fromtimestamp(int(epoch), datetime.UTC).date()
    except (ValueError, OverflowError, OSError):
        cause = f"`{epoch}` is not a time"
        raise error(Location("SOURCE_DATE_EPOCH"), cause, "give whole seconds since 1970") from None
