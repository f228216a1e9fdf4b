"""From a file's bytes to its text: decompression, then the encoding."""

import codecs
import gzip
import io
import lzma
import re
import zlib

from papershelf.sources.entry import MAX_FILE_BYTES, MEGABYTE, UnreadableError, too_large

BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
LATIN_ENCODINGS = ("cp1252", "mac_roman", "cp1250", "cp850")
OTHER_ENCODINGS = ["cp1251", "koi8_r", "cp1253", "cp932", "euc_jp", "gb18030", "big5", "cp949"]

# What Latin text read in the wrong encoding has, and real text seldom does.
_ODD = re.compile(
    r"""
      [a-z][À-ÖØ-ÞŒŠŸŽŚŤŹŁĄŞĽŻŔĂĹĆČĘĚĎĐŃŇŐŘŮŰŢ]               # a capital inside a word
    | [^\W\d_][^\w\s\x00-\x7f’”–—…´·×\xad][^\W\d_]           # a sign inside a word
    | [a-z][³¹¼½¾ºª][^\W\d_] | \s[£¯’”][a-z]{3}              # a sign in place of a letter
    | \s[ÐÑÒÓÕ]\s | \s[ÒÔ][a-zA-Z]                           # a letter in place of a quote
    | [\ufffd\x80-\x9fƒˆ˜‰‹›¤¦¨¯¸‚˘˙˚˝˛ˇ\u2500-\u25ff]       # what nobody types
    """,
    re.X,
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_TAIL = "[\x80-\xbf" + bytes(range(0x80, 0xA0)).decode("cp1252", "ignore") + "]"
_TWICE_ENCODED = re.compile(f"[ÂÃÄÅÎÏ]{_TAIL}|â{_TAIL}{_TAIL}")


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
    """The text, with Unix line ends, and the encoding if it was no more than a guess."""
    text, guess = _decode(content)
    head = text[:4096]
    if len(_BINARY.findall(head)) > max(2, len(head) / 100):
        raise UnreadableError(
            "not text, nor an xlsx workbook", "export the papers as BibTeX, RIS or CSV"
        )
    if "\r" in text:
        text = re.sub(r"\r\r?\n?" if "\r\r\n" in head else r"\r\n?", "\n", text)
    if "\x1b[" in text:
        text = re.sub(r"\x1b\[[\d;]*m", "", text)  # colours, in what was copied from a terminal
    # Files that were joined with `cat` have a BOM in the middle; DOS ends a file with ^Z.
    return text.replace("\ufeff", "").replace("\x00", "").removesuffix("\x1a"), guess


def repair_mojibake(text: str) -> str:
    """Mend UTF-8 that some program on the way read as Windows text: JosÃ© for José."""
    if text.isascii() or not ("Ã" in text or "â" in text or "Å" in text):
        return text
    return _TWICE_ENCODED.sub(_as_utf8, text)


def _as_utf8(found: re.Match[str]) -> str:
    codes = (char.encode("latin-1" if char <= "\xff" else "cp1252") for char in found[0])
    return b"".join(codes).decode()


def _decode(content: bytes) -> tuple[str, str]:
    if wide := _wide_encoding(content):
        try:
            return content.decode(wide), ""
        except UnicodeDecodeError:
            raise UnreadableError(f"damaged {wide.upper()} text", "save it as UTF-8") from None
    try:
        return content.decode(), ""
    except UnicodeDecodeError:
        pass
    text = content.decode(errors="surrogateescape")
    stray = re.findall("[\udc80-\udcff]", text[:MEGABYTE])
    if len(re.findall("[\x80-\u05ff\u2000-\u22ff\ufeff]", text[:MEGABYTE])) >= len(stray):
        # UTF-8 into which someone pasted Windows text.
        return re.sub("[\udc80-\udcff]", _as_windows, text), ""
    encoding = _legacy_encoding(content[: 4 * MEGABYTE])
    return content.decode(encoding, "replace"), "" if encoding == "cp1252" else encoding


def _wide_encoding(content: bytes) -> str:
    for bom, encoding in BOMS:
        if content.startswith(bom):
            return encoding
    head = content[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > min(even, odd) * 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _as_windows(byte: re.Match[str]) -> str:
    return bytes([ord(byte[0]) - 0xDC00]).decode("cp1252", "replace")


def _legacy_encoding(content: bytes) -> str:
    sample = b" ".join([word for word in content.split() if not word.isascii()][:5000])
    high = len(re.findall(rb"[\x80-\xff]", sample))
    if sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample))) > high / 2:
        from charset_normalizer import from_bytes

        if best := from_bytes(sample, cp_isolation=OTHER_ENCODINGS).best():
            return best.encoding
    # A few accents in English text are too few for statistics, so count what looks wrong.
    padded = b" " + sample + b" "
    return min(LATIN_ENCODINGS, key=lambda name: len(_ODD.findall(padded.decode(name, "replace"))))
