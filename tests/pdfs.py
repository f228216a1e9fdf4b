"""Writes small PDFs of invented papers."""

import textwrap

from support import invented_paper

BODY = (
    "Earlier studies of this question were small, and they disagree on nearly every point that "
    "matters to a reader who has to decide what to do next. We take up the problem again here. "
) * 9
# TeX's place for the ligature, and a sign that is not in the standard encoding.
FONT = (
    "<</Type/Font/Subtype/Type1/BaseFont/Times-{}/Encoding<</Differences[12/fi 169/copyright]>>>>"
)


def text(words, size=10, left=72, top=100, bold=False, rise=0, turned=False):
    matrix = "0 1 -1 0" if turned else "1 0 0 1"
    escaped = words.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F{int(bold)} {size} Tf {matrix} {left} {792 - top + rise} Tm ({escaped}) Tj ET\n"


def lines(written, size=10, left=72, top=100):
    return "".join(text(one, size, left, top + at * 1.2 * size) for at, one in enumerate(written))


def paragraph(words, size=10, left=72, top=100, width=100):
    return lines(textwrap.wrap(words, width), size, left, top)


def pdf(*pages, size=(612, 792), info=None, trailer=""):
    entries = "".join(f"/{key}({value})" for key, value in (info or {}).items())
    kids = " ".join(f"{6 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        FONT.format("Roman"),
        FONT.format("Bold"),
        f"<<{entries}>>",
    ]
    for page in pages:
        box = f"/MediaBox[0 {792 - size[1]} {size[0]} 792]"
        fonts = "/Resources<</Font<</F0 3 0 R/F1 4 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{box}{fonts}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    content, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{body}\nendobj\n"
    ending = (
        f"<</Size {len(objects) + 1}/Root 1 0 R/Info 5 0 R{trailer}>>\nstartxref\n{len(content)}"
    )
    return f"{content}xref\n0 {len(objects) + 1}\n{table}trailer\n{ending}\n%%EOF\n".encode(
        "latin-1"
    )


def first_page(title, byline, abstract, footer=""):
    return (
        text(title, 16, top=110, bold=True)
        + text(byline, 12, top=140)
        + text("Fen University", 9, top=156)
        + text("Abstract", 11, top=190, bold=True)
        + paragraph(abstract, 9, top=205)
        + text("1 Introduction", 12, top=320, bold=True)
        + paragraph(BODY, top=340)
        + text(footer, 8, top=760)
    )


def facts(number):
    paper = invented_paper(number)
    authors = ["Greta Olmsted", f"Ivo {paper['title'].split(':')[0]}son"]
    return {
        "title": paper["title"],
        "authors": authors,
        "abstract": paper["abstract"].replace("$", ""),
    }


def paper_pdf(number, footer="", **options):
    paper = facts(number)
    page = first_page(paper["title"], " and ".join(paper["authors"]), paper["abstract"], footer)
    return pdf(page, **options)
