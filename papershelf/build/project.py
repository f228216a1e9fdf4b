"""Where a build's inputs are: in the catalog that is the current folder, or in given sources."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from papershelf.build.output import owned_files
from papershelf.core.config import CONFIG_FILE, Config, load_config
from papershelf.languages import FOLDER as LANGUAGES
from papershelf.languages import load_wording
from papershelf.lock.entries import FORMAT, LOCK_FILE, Lock
from papershelf.lock.file import parse_lock
from papershelf.lock.migration import LIST_PAGE, migrate
from papershelf.sources import SourceFile, find_sources, list_title, source_roots

CONTENT_FOLDER = "content"


class Project(Struct, frozen=True):
    sources: tuple[Path, ...] = ()
    site: Path = Path("site")
    base_url: str | None = None
    """Replaces the configuration's."""
    is_private: bool = False
    """It is a preview that only this machine can open."""

    @property
    def folder(self) -> Path | None:
        """The catalog's folder, or None when the build stands alone."""
        return None if self.sources else Path.cwd()

    @property
    def source_paths(self) -> tuple[Path, ...]:
        return self.sources or (Path(CONTENT_FOLDER),)

    @property
    def roots(self) -> list[Path]:
        """The folders from which a record's local files may be published."""
        return [path if path.is_dir() else path.parent for path in self.sources] or [Path()]

    def source_files(self, config: Config) -> list[SourceFile]:
        paths = [path for path in self.source_paths if self.sources or path.exists()]
        return find_sources(paths, config, Path.cwd())

    def published(self, config: Config) -> list[Path]:
        """The folders, besides the sources, that the site is made from."""
        return [Path(name) for name in ("templates", "static", *config.pages) if self.folder]

    def inputs(self, config: Config) -> list[Path]:
        """Every file or folder that a person edits to change the site."""
        named = (CONFIG_FILE, LANGUAGES, config.home.intro, *config.files) if self.folder else ()
        sources = [*self.source_paths, *source_roots(config)]
        return [*sources, *self.published(config), *map(Path, filter(None, named))]

    def config(self) -> Config:
        config = load_config(self.folder) if self.folder else Config()
        config = replace(config, wording=load_wording(config, self.folder))
        if config.title == Config().title:
            config = replace(config, title=config.wording.say("Papers"))
        if len(self.sources) == 1 and (title := list_title(self.sources[0])):
            config = replace(config, title=title)
        return config if self.base_url is None else replace(config, base_url=self.base_url)

    def lock_content(self) -> bytes | None:
        path = Path(LOCK_FILE)
        return path.read_bytes() if self.folder and path.exists() else None

    def lock(self) -> Lock:
        content = self.lock_content()
        lock = Lock() if content is None else parse_lock(content)
        if lock.format == FORMAT:
            return lock
        files = {name: self.site / name for name in owned_files(self.site) if LIST_PAGE.match(name)}
        return migrate(
            lock, ((name, at.read_bytes()) for name, at in files.items() if at.is_file())
        )
