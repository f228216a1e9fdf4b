"""Renews papershelf/languages/template.pot from the code, and each translation from that.

Run it after adding or changing a phrase, and then fill in the empty `msgstr` of each .po file.
"""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "papershelf" / "languages"
SOURCES = {
    "templates/*": "jinja2.ext:babel_extract",
    "static/js/**/*.js": "javascript",
    "papershelf/**/*.py": "python",
}
PYTHON_CALLS = {"say": None, "phrase": None}
CALLS = {"_": None, "ngettext": (1, 2)}
OPTIONS = {"silent": "false", "parse_template_string": True, "jsx": False}
HEADER = """\
# {about}
# Keep each {{name}} as it is. [Words in brackets] are the text of a link.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
{plural}
"""


def extracted() -> Catalog:
    template = Catalog()
    for pattern, method in SOURCES.items():
        calls = PYTHON_CALLS if method == "python" else CALLS
        for file in sorted(ROOT.glob(pattern)):
            if method == "python" and "wording" not in file.read_text("utf-8"):
                continue
            for _, english, *_ in extract_from_file(method, file, calls, options=OPTIONS):
                template.add(english if isinstance(english, str) else english[:2]).flags.clear()
    return template


def written(catalog: Catalog, about: str) -> bytes:
    for message in catalog:
        message.flags.clear()
    body = io.BytesIO()
    write_po(body, catalog, width=0, omit_header=True, ignore_obsolete=True, sort_output=True)
    plural = f'"Plural-Forms: {catalog.plural_forms}\\n"\n' if catalog.locale else ""
    return HEADER.format(about=about, plural=plural).encode() + body.getvalue().rstrip() + b"\n"


def renewed() -> dict[Path, bytes]:
    template = extracted()
    about = "Every phrase of a papershelf site. Copy this to languages/TAG.po, and fill it in."
    files = {FOLDER / "template.pot": written(template, about)}
    for file in sorted(FOLDER.glob("*.po")):
        catalog = read_po(io.BytesIO(file.read_bytes()), locale=file.stem)
        catalog.update(template, no_fuzzy_matching=True)
        files[file] = written(catalog, "Written by a language model. Corrections are welcome.")
    return files


if __name__ == "__main__":
    for path, content in renewed().items():
        path.write_bytes(content)
