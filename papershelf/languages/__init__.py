"""Loads the site's wording: the translation that comes with papershelf, the owner's own over that,
and last the `[phrases]` of papershelf.toml.

A translation is a gettext .po file, which is read as it is. `template.pot` lists every phrase, and
scripts/phrases.py renews it. Babel is slow to import, so a site in plain English does without.
"""

from pathlib import Path

from papershelf.core.config import Config
from papershelf.core.wording import Wording

FOLDER = "languages"
"""In the catalog's folder."""


def load_wording(config: Config, folder: Path | None) -> Wording:
    own = sorted((folder / FOLDER).glob("*.po")) if folder else []
    if config.language.lower().partition("-")[0] == "en" and not own and not config.phrases:
        return Wording()
    from papershelf.languages.rewording import reworded
    from papershelf.languages.translations import translated

    return reworded(translated(config, {f"{FOLDER}/{file.name}": file for file in own}), config)
