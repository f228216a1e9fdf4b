"""How a stage offers its costly steps to be cached or run on other cores.

A step is a pure function at module level, with its types annotated, that takes and gives only
Structs, built-in values and numpy arrays. A stage never learns where or whether a step ran. This
runner simply calls it; the one in `build/runner.py` has the cache and the workers.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar, TypeVarTuple

Item = TypeVar("Item")
Result = TypeVar("Result")
Args = TypeVarTuple("Args")


class Runner:
    def call(self, step: Callable[[*Args], Result], *args: *Args) -> Result:
        """Return `step(*args)`."""
        return step(*args)

    def map(
        self, step: Callable[[Sequence[Item], *Args], Result], items: Sequence[Item], *args: *Args
    ) -> list[Result]:
        """Return `step(batch, *args)` for consecutive batches of the items, in order."""
        return [step(items, *args)] if items else []
