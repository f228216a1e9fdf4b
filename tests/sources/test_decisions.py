"""Of a source that records a review's decisions, only the accepted papers are published."""

import json

import pytest

# A column, its values that are published, and those that are not.
REVIEWS = [
    ("Final decision", "Accept (Oral)|Accept with minor revisions", "Reject|Not accepted|"),
    ("Paper Status", "Accepted|Poster|in press", "Declined|Under review|Desk rejected (out of scope)"),
    ("Outcome", "accept", "Withdrawn by authors|Accept (withdrawn)|Awaiting Decision|TBD"),
    ("accepted", "yes|TRUE|x", "no|0|"),
    ("Accept?", "Y", "N"),
    ("status", "Oral|Workshop|Top-5%", "Active|DeskReject|Reject - invite to workshop|Major revision"),
    ("Status", "Accepted", "Under review|Submitted"),
    ("state", "confirmed|accepted", "canceled|submitted"),
    ("Review result", "Findings", "Waitlisted|not selected|REJECTED"),
    ("Decision", "", "|"),
    ("Submission status", "", "Under review|Under review"),
    ("withdrawn", "no|", "yes"),
    ("Tulos", "Accept|Talk", "Reject"),
    ("Entscheidung", "angenommen", "abgelehnt|nicht angenommen|Zurückgezogen"),
    ("Decisión", "Aceptado|Poster", "Rechazada|No aceptado"),
    ("Statut", "Acceptée", "Refusé|Non retenu"),
    ("Aceito", "Sim", "Não"),
    ("採否", "採択", "不採択"),
    ("录用结果", "录用", "未录用|退稿"),
    ("Verdict", "✅", "❌"),
    ("venue", "ICLR 2024 poster|ICLR 2024", "Submitted to ICLR 2024|ICLR 2024 Conference Withdrawn Submission"),
    # These are no review's.
    ("status", "Published|In press|Under review|Submitted|Accepted|", ""),
    ("status", "read|to read|", ""),
    ("status", "under review|", ""),
    ("venue", "ICML 2023|Submitted to ICLR 2024", ""),
    ("Outcome", "mortality|length of stay", ""),
    ("accepted", "2024-01-02|", ""),
    ("Decision date", "2024-01-02|", ""),
]  # fmt: skip


def table(column, values, name="T"):
    rows = (f"{name} {value or 'blank'} {at},{value}\n" for at, value in enumerate(values))
    return f"title,{column}\n" + "".join(rows)


def titles(project):
    return sorted(paper["title"] for paper in project.export())


def test_only_accepted_papers_are_published_however_that_is_worded(project):
    expected = []
    for number, (column, public, private) in enumerate(REVIEWS):
        public, private = (some.split("|") if some else [] for some in (public, private))
        project.write(f"content/{number}.csv", table(column, public + private, f"T{number}"))
        expected += [f"T{number} {value or 'blank'} {at}" for at, value in enumerate(public)]
    assert titles(project) == sorted(expected)
    said = project.build("--strict").stderr
    assert (
        "content/0.csv:4: notice: 3 papers are left out: 2 rejected or withdrawn (1 with Final "
        "decision `Reject`, 1 with Final decision `Not accepted`), 1 not yet decided (1 with no "
    ) in said


def test_an_authors_own_submissions_stay(project):
    states = ["submitted", "under review", "accepted", "in press", "", "rejected"]
    entries = (
        f"@article{{k{n}, title={{Bib {s}}}, status={{{s}}}}}\n" for n, s in enumerate(states)
    )
    project.write("content/mine.bib", "".join(entries))
    project.write("content/mine.csv", "title,venue,status\nA,Ponds,accepted\nB,Bogs,under review\n")
    project.write("content/page.md", "---\ntitle: C\nstatus: submitted\n---\n")
    assert titles(project) == sorted(["A", "B", "C", *(f"Bib {s}".strip() for s in states[:-1])])


def test_a_withdrawal_outranks_a_decision_and_a_reviewer_does_not(project):
    rows = "A,Accept,Submitted,Reject\nB,Accept,Withdrawn,Accept\nC,Reject,Submitted,Accept\n"
    project.write("content/a.csv", f"title,Decision,Status,Recommendation\n{rows}")
    assert titles(project) == ["A"]


def test_openreview_says_it_by_where_a_note_is_filed(project):
    filed = {"A": "PC/2024", "B": "PC/2024/Submission", "C": "PC/2024/Rejected_Submission"}
    notes = [{"id": t, "forum": t, "content": {"title": t, "venueid": v}} for t, v in filed.items()]
    project.write("content/notes.json", json.dumps({"notes": notes}))
    assert titles(project) == ["A"]


def test_a_value_that_cannot_be_placed_is_left_out_until_the_owner_places_it(project):
    project.write("content/a.csv", table("Final decision", ["Accept", "Reject", "Shepherd", ""]))
    warning = next(line for line in project.build().stderr.splitlines() if "warning" in line)
    assert warning.startswith("content/a.csv:4: warning: 1 paper is left out")
    assert titles(project) == ["T Accept 0"]
    sources = "[[sources]]\npath = 'content/a.csv'\n"
    project.write("papershelf.toml", sources + warning[warning.index("exclude =") :])
    assert titles(project) == ["T Accept 0", "T Shepherd 2"]
    project.write("papershelf.toml", sources + "exclude = { status = [] }")
    assert "4 papers" in project.build("--strict").stdout


@pytest.mark.parametrize(
    ("path", "key", "cause"),
    [("content/old.csv", "track", "matches no file"), ("content/a.csv", "trak", "has the key")],
)
def test_an_exclusion_that_matches_nothing_stops_the_build(project, path, key, cause):
    project.write("content/a.csv", table("track", ["open", "secret"]))
    project.write(
        "papershelf.toml", f"[[sources]]\npath = '{path}'\nexclude = {{ {key} = 'secret' }}"
    )
    said = project.build(status=1).stderr
    assert said.startswith("papershelf.toml:")
    assert cause in said
    assert not project.site.exists()
    assert not project.run("export", "--format", "csv", status=1).stdout


def test_a_cell_names_a_file_in_its_templates_folder_and_nothing_else(project):
    cells = ["ok", "../private/x", "..%2Fprivate%2Fx", "..\\private\\x", "sub/x", "..", "x"]
    project.write("content/a.csv", table("UID", cells))
    for name in ("posters/ok", "private/x", "posters/sub/x", "x", "content/x"):
        project.write(f"{name}.pdf", name)
    links = (
        "Poster = 'posters/{UID}.pdf'\nSlides = 'posters/{UID}/x.pdf'\nFull = 'papers/{UID}.pdf'"
    )
    project.write("papershelf.toml", f"[links]\n{links}")
    assert "content/a.csv:3: warning: the Poster link" in project.build().stderr
    assert [file.read_text() for file in project.site.rglob("*.pdf")] == ["posters/ok"]
