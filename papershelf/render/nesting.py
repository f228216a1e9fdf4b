"""Lists as people write them for GitHub, laid out again as Python-Markdown needs them.

It wants a blank line before a list and four spaces for each level, and sees no fence in an item.
"""

import html
import re
from collections.abc import Iterator
from itertools import takewhile

from markdown.preprocessors import Preprocessor

from papershelf.text.formulas import find_formulas

LEVEL = "    "
ITEM = re.compile(r"(?!([-*])(?: *\1){2,} *$)(?:[-*+]|\d{1,9}\.) {1,4}(?=\S)")
FENCE = re.compile(r"(`{3,}|~{3,})[^`]*$")


class Nesting(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        done: list[str] = []
        columns = [0]  # Where the text starts: on the page, and in each open item.
        list_depth: int | None = None  # Of the item that began this run of lines, if one did.
        bulleted: dict[int, bool] = {}  # The last item at each depth.
        in_formulas = set(_lines_in_formulas(lines))
        numbered = enumerate(lines)
        for number, line in numbered:
            text = line.lstrip(" ")
            if not text or number in in_formulas:
                done.append(line)
                continue
            indent = len(line) - len(text)
            depth = sum(column <= indent for column in columns) - 1
            is_first = not done or not done[-1]
            is_code = indent - columns[depth] >= len(LEVEL)
            item = None if is_code else ITEM.match(text)
            # A sentence may wrap just before a year and its full stop.
            may_start = is_first or len(columns) > 1 or not re.match(r"(?!1\.)\d", text)
            if item and may_start:
                is_bullet = not text[0].isdigit()
                changes_kind = depth + 1 < len(columns) and bulleted[depth] != is_bullet
                bulleted[depth] = is_bullet
                if not is_first and (list_depth is None or depth < list_depth or changes_kind):
                    done.append("")
                    is_first = True
                list_depth = depth if is_first else list_depth
                columns[depth + 1 :] = [indent + item.end()]
                done.append(LEVEL * depth + text)
            elif not is_code and (fence := FENCE.match(text)) and _closes(fence[1], lines, number):
                del columns[depth + 1 :]
                done += ["", LEVEL * depth + self._stash_code(fence[1], indent, numbered), ""]
            else:
                if is_first or text.startswith("#"):
                    del columns[depth + 1 :]
                    list_depth = None
                done.append(LEVEL * depth + line[columns[depth] :])
        return done

    def _stash_code(self, fence: str, indent: int, rest: Iterator[tuple[int, str]]) -> str:
        inside = takewhile(lambda line: line.strip() != fence, (line for _, line in rest))
        code = "".join(re.sub(f"^ {{0,{indent}}}", "", line) + "\n" for line in inside)
        return self.md.htmlStash.store(f"<pre><code>{html.escape(code)}</code></pre>")


def _closes(fence: str, lines: list[str], opening: int) -> bool:
    return any(line.strip() == fence for line in lines[opening + 1 :])


def _lines_in_formulas(lines: list[str]) -> Iterator[int]:
    """The lines that go on with a formula, where a leading `+` or `-` starts no list."""
    first = 0
    for block in "\n".join(lines).split("\n\n"):
        for start, end in find_formulas(block):
            before, through = block.count("\n", 0, start), block.count("\n", 0, end)
            yield from range(first + before + 1, first + through + 1)
        first += block.count("\n") + 2
