"""Excel workbooks."""

import io
import re

from papershelf.sources.entry import MAX_FILE_BYTES, UnreadableError, too_large

MAX_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^<>]*?\br=["']([A-Za-z]+)(\d{1,9})["'][^<>]*(?<!/)>""")


def read_sheets(content: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    """By the name of each visible sheet, its rows that hold anything, with their numbers."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        tables = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (UnreadableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in the library's Rust is not an Exception.
        raise UnreadableError("a damaged workbook", "save it again as xlsx or CSV") from None
    return {
        name: [(number, list(map(_cell, row))) for number, row in enumerate(table, 1) if any(row)]
        for name, table in tables.items()
    }


def _check_size(content: bytes) -> None:
    """The library makes room for every cell up to the farthest one, and cannot be stopped."""
    import zipfile

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            remedy = "unpack it, or save the papers as xlsx, CSV or plain text"
            raise UnreadableError("an archive or a document, not an xlsx workbook", remedy)
        if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
            raise too_large()
        for name in archive.namelist():
            if _span(archive.read(name)) > MAX_CELLS:
                cause = f"a sheet spans more than the limit of {MAX_CELLS:,} cells"
                raise UnreadableError(cause, "clear the cells far below or beside the table")


def _span(sheet: bytes) -> int:
    last_row, letters = 0, set()
    for cell in _FILLED_CELL.finditer(sheet):
        letters.add(cell[1].upper())
        last_row = max(last_row, int(cell[2]))
    widths = (
        sum((letter - 64) * 26**place for place, letter in enumerate(reversed(column[:9])))
        for column in letters
    )
    return last_row * max(widths, default=0)


def _cell(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
