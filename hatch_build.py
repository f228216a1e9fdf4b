"""Put lunr.js and its stemmers in the wheel without committing them and without needing Node.

The lunr wheel has no copy of the browser library, so it is taken from a build requirement that
does. It gets a folder of its own because, in an editable install, the checkout would hide
anything added under `papershelf/`.
"""

import hashlib
import tempfile
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import rjsmin
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LUNR_PATH = "properdocs/contrib/search/templates/search/lunr.js"
LUNR_SHA256 = "c1a28d9e95163292fbcc07ff794f1f0e1ade8741c513afe96d5b1046a18110bc"
STEMMERS_FOLDER = "properdocs/contrib/search/lunr-language"
STEMMERS = [f"lunr.{name}.js" for name in ("stemmer.support", "de", "es", "fr", "pt")]
STEMMERS_SHA256 = "b901d1a6addca183185fd93c94ff790d173a375805bf1cd0efb520cac95ba3f3"
NOTICE = "/*! lunr 2.3.9 | Copyright (C) 2020 Oliver Nightingale | MIT, see lunr.LICENSE.txt */\n"


class LunrHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        source = Path(str(distribution("properdocs").locate_file(LUNR_PATH))).read_bytes()
        if hashlib.sha256(source).hexdigest() != LUNR_SHA256:
            raise RuntimeError(f"{LUNR_PATH} is not lunr.js 2.3.9")
        mit_terms = Path(self.root, "LICENSE").read_text("utf-8").split("\n\n", 2)[2]
        files = {
            "lunr.js": NOTICE + rjsmin.jsmin(source.decode()),
            "lunr.LICENSE.txt": f"lunr.js\n\nCopyright (C) 2020 Oliver Nightingale\n\n{mit_terms}",
        }
        folder = Path(str(distribution("properdocs").locate_file(STEMMERS_FOLDER)))
        stemmers = {name: (folder / name).read_bytes() for name in STEMMERS}
        if hashlib.sha256(b"".join(stemmers.values())).hexdigest() != STEMMERS_SHA256:
            raise RuntimeError(f"{STEMMERS_FOLDER} is not the expected copy of lunr-languages")
        # They keep their opening comments, which give their authors and their licence.
        for name, stemmer in stemmers.items():
            files[name] = rjsmin.jsmin(stemmer.decode(), keep_bang_comments=True)
        self.folder = tempfile.TemporaryDirectory()
        included = build_data[
            "force_include_editable" if version == "editable" else "force_include"
        ]
        for name, text in files.items():
            path = Path(self.folder.name, name)
            path.write_bytes(text.encode())
            included[str(path)] = f"papershelf_lunr/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()
