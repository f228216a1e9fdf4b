"""Bare formulas: those that lost their dollar signs and backslashes, such as `O(epsilon^{-2})`.

A span counts only if it has a sign that prose never has, and all its other parts can be TeX.
Only what was surely there is put back, so most spans that lost a command stay as they came.
"""

import functools
import re
from collections.abc import Iterator

from papershelf.text.formulas import mathml

LONGEST_BRACKET = 120

_GREEK = (
    "alpha|beta|gamma|delta|epsilon|varepsilon|zeta|eta|theta|vartheta|kappa|lambda|mu|nu|xi|pi"
    "|rho|sigma|tau|phi|varphi|chi|psi|omega|Gamma|Delta|Theta|Lambda|Pi|Sigma|Phi|Psi|Omega"
)
_STYLES = "mathcal|mathbb|mathbf|mathrm|mathsf|boldsymbol|widetilde|widehat|tilde|sqrt"
_OPERATORS = "times|leq|geq|neq|approx|cdot|pm|sim|rightarrow"
_COMMANDS = (
    f"{_GREEK}|{_STYLES}|{_OPERATORS}|ell|infty|nabla|partial|star|top|dagger|sum|prod|ldots|dots"
    "|log|ln|exp|min|max|sin|cos|arcsin|left|right|big|Big|frac|text|hat|bar|in|le|ge|polylog|poly"
)
_COMMAND = re.compile("|".join(sorted(_COMMANDS.split("|"), key=len, reverse=True)))
_NAMED = {name: f"\\mathrm{{{name}}}" for name in ("poly", "polylog")}
"""Authors define these for themselves."""
_GLUED = re.compile(r"([A-Za-z])(big|right|log|sqrt)|(log)([A-Za-z])")
_SHORT_WORD = re.compile("an|as|at|be|by|do|eg|ie|if|is|it|no|of|on|or|so|to|up|us|vs|we")

HINTS = (
    "^",
    "_",
    "sqrt",
    "mathcal",
    "mathbb",
    "mathrm",
    "varepsilon",
    "left(",
    "ega(",
    "eta(",
    "infty",
)
"""A text with none of these has no bare formula."""
_UNMISTAKABLE = re.compile(
    rf"[\w)\]}}|][\^_](?:[-−(]?\d|\{{[^{{}}]{{0,20}}[\d+−-])|\bell_|\bO\([^()]{{0,40}}[\^_]"
    rf"|(?:{_STYLES})[ ({{]|varepsilon|left\(|(?:Omega|Theta)\(| to infty| pm \d"
)
# On its own, a_i may be a name in a program, and h^* a footnote.
_LIKELY = re.compile(
    rf"{_UNMISTAKABLE.pattern}|[\w)\]}}|][\^_][\w{{*(]|\((?:{_GREEK}), ?(?:{_GREEK})\)"
)
_ROOT = re.compile(r"sqrt ?\(((?:[^()]|\([^()]*\))*)\)")
_TOKEN = re.compile(r"[A-Za-z]+|\d+(?:\.\d+)?|.")
_SIGN = re.compile(r"[-+−±=<>≤≥≈∼×·/*|‖,;:!' ()\[\]^_∞√∈→′]|[Α-ωϵϕℓ]")
_SCRIPT = re.compile(r"[-−+]?\d+(?:\.\d+)?(?![\d.]*/\d)|\([^()]*\)")
_SCRIPT_CALL = re.compile(r"\^((?:[OoΩΘ]|log)\((?:[^()]|\([^()]*\))*\))")
_LOST_FRACTION = re.compile(r"(?<![\w{])text\{([^{}]*)\}(?=\{)")
"""What is left of \\frac{\\text{a}}{b}. `text` takes one argument, so a second shows the loss."""
_DAMAGED = re.compile(
    r"""(?<!log\^)(?<!ln\^)(?<!frac)\{[^{}]*\}\{                    # a fraction lost its command
    | frac(?!\{) | \b1sqrt | sqrt[a-z] | __ | \(\^                # or something lost its braces
    | \^(?:1|[^\W\d]+)[-+]\w(?![A-Za-z]{2}) | _[a-z][-+]?\d | _\d,\d  # as n^{k+2} and x_{t+1} did
    | \^-(?:[^\W\d]|\d+[/a-z]) | \^m(?:ax|in)""",
    re.VERBOSE,
)
_ACRONYM = re.compile(r"(?=[^A-Z]*[A-Z][^A-Z]*[A-Z])\(?[A-Z\d^-]+\)?(?:\^\d)?")
"""A name such as M^3V."""
_OPERATOR = re.compile(rf"[-+−=<>≤≥≈×∈]|[<>]=|{_OPERATORS}")
_LETTERS = re.compile(r"(?<!\})\w+")
_WORD_END = re.compile(r"[,;:.!?“”‘’\"—–]|-(?=[A-Za-z]{3})|'s\b")

# Each word has a role: a value (v), a style before one (s), big brackets (b) or an operator (o).
_OPERAND = "(?:s*vb?|s*b)"
_EXPRESSION = re.compile(f"{_OPERAND}(?:o{_OPERAND}+)*")


def find_bare_formulas(text: str) -> list[tuple[int, int, str]]:
    """The range of each, and its TeX. One that is unmistakable vouches for the likely ones."""
    if not any(map(text.__contains__, HINTS)) or not _UNMISTAKABLE.search(text):
        return []
    words = list(_words(text))
    # "in" is TeX's only where it is glued to a brace.
    roles = "".join(
        "o" if text[start - 1 : end] == "}in" else _role(text[start:end]) for start, end in words
    )
    formulas = []
    for found in _EXPRESSION.finditer(roles):
        start, end = words[found.start()][0], words[found.end() - 1][1]
        tex = _LIKELY.search(text, start, end) and _as_tex(text[start:end])
        if tex and mathml(tex):
            formulas.append((start, end, tex))
    is_evident = any(_UNMISTAKABLE.search(text, start, end) for start, end, _ in formulas)
    return formulas if is_evident else []


def _words(text: str) -> Iterator[tuple[int, int]]:
    """Spaces and punctuation end a word, but not inside brackets that belong to it."""
    closers, start, at = _bracket_pairs(text), 0, 0
    while at < len(text):
        end = closers.get(at)
        is_attached = at > start or text[at] == "{"
        if end and (is_attached or _as_tex(text[at:end])):
            at = end
        elif text[at] in " ()[]" or (_WORD_END.match(text, at) and not _is_in_number(text, at)):
            if at > start:
                yield start, at
            if text[at] != " ":
                yield at, at + 1
            start = at = at + 1
        elif text.startswith("}in ", at - 1):
            yield start, at
            start, at = at, at + 2
        else:
            at = letters.end() if (letters := _LETTERS.match(text, at + 1)) else at + 1
    if at > start:
        yield start, at


def _is_in_number(text: str, at: int) -> bool:
    return text[at] in ".," and text[at - 1 : at].isdigit() and text[at + 1 : at + 2].isdigit()


def _bracket_pairs(text: str) -> dict[int, int]:
    """From each opening bracket to just after its partner, which in `(0, 1]` is of another sort."""
    pairs, opened = {}, []
    for bracket in re.finditer(r"[(\[{]|([)\]}])", text):
        if not bracket[1]:
            opened.append(bracket.start())
        elif opened and bracket.start() - (start := opened.pop()) < LONGEST_BRACKET:
            pairs[start] = bracket.end()
    return pairs


@functools.lru_cache(maxsize=4096)
def _role(word: str) -> str:
    if _OPERATOR.fullmatch(word):
        return "o"
    if re.fullmatch(rf"\d*(?:arcsin|sin|cos|log)?(?:{_STYLES})", word):
        return "s"
    is_value = word not in ("a", "I", "in") and re.search(r"[^\W_]", word) and _as_tex(word)
    return " " if not is_value else "b" if word.startswith(("big(", "Big(", "left(")) else "v"


def _as_tex(span: str) -> str | None:
    span = _LOST_FRACTION.sub(r"frac{\1}", span) if "text{" in span else span
    if len(span) > 2 * LONGEST_BRACKET or _DAMAGED.search(span) or _ACRONYM.fullmatch(span):
        return None
    span = _SCRIPT_CALL.sub(r"^{\1}", _ROOT.sub(r"sqrt{\1}", span))
    parts: list[str] = []
    groups: list[bool] = []  # For each open brace, whether it holds an argument.
    depth = at = 0
    while token := _TOKEN.match(span, at):
        piece: str | None = token[0]
        previous = "".join(parts[-2:]).rstrip()
        is_script = previous.endswith(("^", "_"))
        if is_script and (script := _SCRIPT.match(span, at)):
            inside = _as_tex(script[0])
            token, piece = script, inside and f"{{{inside}}}"
        elif token[0] == "{":
            groups.append(is_script or _takes_group(previous, span[at : at + 3]))
            piece = "{" if groups[-1] else r"\{"
        elif token[0] == "}":
            piece = None if not groups else "}" if groups.pop() else r"\}"
        elif token[0].isascii() and token[0].isalpha():
            piece = _letters(token, is_enclosed=depth > 0, is_argument=any(groups))
        elif not _SIGN.fullmatch(token[0]) and not (token[0][0].isdigit() and not is_script):
            return None
        if piece is None:
            return None
        depth += (token[0] in "([{") - (token[0] in ")]}")
        parts.append(piece)
        at = token.end()
    return None if groups else "".join(parts)


def _takes_group(previous: str, ahead: str) -> bool:
    """Any other braces are shown, as those of a set are."""
    is_lone_letter = re.fullmatch(r"\{\w\}", ahead)
    return bool(is_lone_letter or re.search(rf"(?:{_STYLES}|frac|text|hat|bar|\}})$", previous))


def _letters(token: re.Match[str], *, is_enclosed: bool, is_argument: bool) -> str | None:
    """A run of letters as commands or variables; None if it is a word."""
    run, rest = token[0], token.string[token.end() : token.end() + 6]
    if len(run) == 1:
        return run
    commands = _COMMAND.findall(run)
    if "".join(commands) == run and (len(commands) == 1 or is_enclosed or "sqrt" in run):
        return "".join(_NAMED.get(command, f"\\{command} ") for command in commands)
    if glued := is_enclosed and _GLUED.fullmatch(run):
        return f"{glued[1]}\\{glued[2]} " if glued[1] else f"\\log {glued[4]}"
    if run == "to" and rest == " infty":
        return r"\to "
    if _SHORT_WORD.fullmatch(run):
        return None
    if len(run) == 2 and run.islower() and rest.startswith("("):
        return run
    if is_enclosed and (len(run) == 2 or (run.isupper() and len(run) <= 4)):
        return run
    return f"\\mathrm{{{run}}}" if is_argument and rest.startswith("}") else None
