"""Pictures are scaled down, checked, and never say where they were taken."""

import base64
import io
import random
import re
import struct
import zlib

import pytest
from PIL import Image
from support import Project, png, tree

PLACE = "Secret Pond"
CONFIG = """
pages = ["about.md"]
[[people]]
name = "Ada Olm"
image = "photo.jpg"
[[people]]
name = "Ben Birch"
image = "cut.jpg"
"""


def photograph(size, format="JPEG", located=True, **options):
    """Lying on its side, as a phone saves it."""
    exif = Image.Exif()
    exif[0x0112] = 6
    if located:
        exif.get_ifd(0x8825).update({1: "N", 2: (52.0, 1.0, 2.0), 18: PLACE})
    grain = Image.frombytes("RGB", (90, 60), random.Random(1).randbytes(90 * 60 * 3))
    file = io.BytesIO()
    grain.resize(size).save(file, format, exif=exif, **options)
    return file.getvalue()


def claiming(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return png(1, 1)[:12] + header + struct.pack(">I", zlib.crc32(header)) + png(1, 1)[33:]


def drawing(photo):
    address = "data:image/jpeg;base64," + base64.b64encode(photo).decode()
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><image href="{address}"/></svg>'


@pytest.fixture(scope="module")
def album(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("album"))
    xmp = f"<exif:GPSLatitude>{PLACE}</exif:GPSLatitude>".encode()
    second_frame = [Image.new("RGB", (30, 20), "red")]
    pictures = {
        "photo.jpg": photograph((2400, 1600)),
        "small.png": photograph((30, 20), "PNG"),
        "tagged.jpg": photograph((30, 20), located=False, xmp=xmp),
        "moving.webp": photograph((30, 20), "WEBP", save_all=True, append_images=second_frame),
        "drawing.svg": drawing(photograph((600, 400))),
        "cut.jpg": photograph((600, 400))[:3000],
        "huge.png": claiming(10_000, 10_000),
        "vast.png": claiming(60_000, 60_000),
    }
    for name, content in pictures.items():
        project.write(f"content/{name}", content)
    for name in ("poster.jpg", "static/group.jpg", "outing.jpg"):
        project.write(name, photograph((1500, 30)))
    project.write("about.md", "![Us](outing.jpg)")
    project.write("papershelf.toml", CONFIG)
    papers = [{"id": name.split(".")[0], "title": name, "image": name} for name in pictures]
    papers[0]["labelled_links"] = [{"label": "Poster", "url": "poster.jpg"}]
    project.write_papers(papers)
    project.said = project.build().stderr
    return project


def size(path):
    with Image.open(path) as picture:
        return picture.size


def test_a_row_has_a_small_upright_picture_and_the_page_a_larger_one(album):
    row = re.search(r'<img[^>]* src="\.\./(papers/photo/[^"]*)"([^>]*)>', album.page("papers"))
    assert row[2] == ' alt="" width="213" height="320" loading="lazy"'
    assert size(album.site / row[1]) == (213, 320)
    assert size(album.site / "papers/photo/photo.jpg") == (800, 1200)
    assert 'width="800" height="1200"' in album.page("papers/photo")
    assert size(album.site / "papers/photo/poster.jpg") == (30, 1500)
    assert Image.open(album.site / "papers/moving/moving.webp").n_frames == 2


def test_no_file_says_where_it_was_taken(album):
    files = tree(album.site)
    embedded = re.findall(rb'base64,([^"]+)', b"".join(files[f] for f in files if ".svg" in f))
    assert len(embedded) == 2
    assert {"static/group.jpg", "media/outing.jpg", "papers/small/small.png"} <= files.keys()
    files |= {f"embedded {at}": base64.b64decode(one) for at, one in enumerate(embedded)}
    assert [name for name, content in files.items() if PLACE.encode() in content] == []


def test_a_damaged_or_absurd_picture_is_left_out_with_a_warning(album):
    assert re.findall(r"(\S+): warning: (`.*);", album.said) == [
        ("content/papers.jsonl:6", "`cut.jpg` is damaged, or is not a picture"),
        ("content/papers.jsonl:7", "`huge.png` has far too many pixels to be shown"),
        ("content/papers.jsonl:8", "`vast.png` has far too many pixels to be shown"),
        ("papershelf.toml:8", "`cut.jpg` is damaged, or is not a picture"),
    ]
    assert "<img" not in album.page("papers/cut")


def test_only_a_changed_picture_is_opened_again(project, monkeypatch):
    for name in "ab":
        project.write(f"{name}.jpg", photograph((60, 40)))
    papers = [{"id": name, "title": name, "image": f"{name}.jpg"} for name in "ab"]
    project.write_papers(papers)
    project.build()
    project.write_papers([*papers, {"title": "Another"}])
    with monkeypatch.context() as patch:
        patch.delattr(Image, "open")
        project.build()
    project.write("a.jpg", photograph((80, 40)))
    project.build()
    assert size(project.site / "papers/a/thumbnail.webp") == (40, 80)
