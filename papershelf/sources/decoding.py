"""From a file's bytes to its text: decompression, then the encoding."""

import gzip
import io
import lzma
import re
import zlib

from papershelf.sources.entry import MAX_FILE_BYTES, MEGABYTE, UnreadableError, too_large

# Left to choose among all that it knows, chardet misreads three times as many short Windows-1252
# files. Fewer Latin code pages are no better: it then takes a lone é for Cyrillic.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "ascii"),
    *("cp1252", "cp1250", "cp1254", "cp1251", "gb18030", "big5hkscs", "cp932", "cp949"),
    *("koi8-r", "cp1253", "euc_jis_2004", "mac-roman"),
)


def decompress(content: bytes) -> bytes:
    stream: io.BufferedIOBase
    if content.startswith(b"\x1f\x8b"):
        stream = gzip.GzipFile(fileobj=io.BytesIO(content))
    elif content.startswith(b"\xfd7zXZ\x00"):
        stream = lzma.LZMAFile(io.BytesIO(content))  # noqa: SIM115 (closed below)
    else:
        return content
    try:
        with stream:
            return read_within_limit(stream)
    except (OSError, EOFError, zlib.error, lzma.LZMAError):
        raise UnreadableError("damaged or cut short", "compress or download it again") from None


def read_within_limit(stream: io.BufferedIOBase) -> bytes:
    whole = io.BytesIO()
    while chunk := stream.read(MEGABYTE):
        if whole.tell() + len(chunk) > MAX_FILE_BYTES:
            raise too_large()
        whole.write(chunk)
    return whole.getvalue()


def decode(content: bytes) -> tuple[str, str]:
    """The text, with Unix line ends, and the name of its encoding unless that is Unicode's."""
    import chardet

    # All of it, since a file's only accent may be in its last record.
    detected = chardet.detect(content, max_bytes=MAX_FILE_BYTES, include_encodings=ENCODINGS)
    if not (encoding := detected["encoding"]):
        remedy = "export the papers as BibTeX, RIS or CSV"
        raise UnreadableError("not text, nor an xlsx workbook", remedy)
    text = content.decode(encoding, "replace")
    if "\r" in text:
        text = re.sub(r"\r\r?\n?" if "\r\r\n" in text else r"\r\n?", "\n", text)
    if "\x1b[" in text:
        text = re.sub(r"\x1b\[[\d;]*m", "", text)  # colours, in what was copied from a terminal
    # Files that were joined with `cat` have a BOM in the middle; DOS ends a file with ^Z.
    text = text.replace("\ufeff", "").replace("\x00", "").removesuffix("\x1a")
    return text, "" if encoding.lower().startswith(("utf", "ascii")) else encoding
