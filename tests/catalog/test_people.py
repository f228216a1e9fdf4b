"""One person, one spelling."""


def by(*teams):
    return [{"id": f"p{n}", "title": "T", "authors": team} for n, team in enumerate(teams)]


def spelled(names):
    return [f"{name['given']} {name['family']}" for name in names]


def test_people_join_the_spellings_of_authors_and_editors(project):
    edited = {"id": "q", "title": "T", "editors": ["A. Olm", "BEN BIRCH"]}
    project.write_papers([*by(["A. Olm*", "Ben Birch*"], ["ADA OLM"], ["Ada Elm"]), edited])
    project.write(
        "papershelf.toml",
        '[aliases]\n"Ada Elm" = "A. Olm"\n[[people]]\nname = "Ada Olm"\naliases = ["Olm, A."]',
    )
    *papers, book = project.export()
    assert [spelled(paper["authors"])[0] for paper in papers] == ["Ada Olm"] * 3
    assert spelled(book["editors"]) == ["Ada Olm", "Ben Birch"]
    assert [paper["authors"][0].get("marks", "") for paper in papers] == ["*", "", ""]


def test_like_spellings_are_suggested_in_one_notice_and_not_joined(project):
    project.write_papers(
        by(
            ["Ada Olm", "Ning Liu", "Ben Birch", "Wei Wang", "Cy Cedar", "C. Cedar"],
            ["Ada Olm", "Ning Liu", "Bea Birch", "Wei-Ping Wang"],
            ["A. Olm", "Ning, LIU", "B. Birch"],
        )
    )
    said = project.build("--strict").stderr
    (notice,) = [line for line in said.splitlines() if "one person" in line]
    assert notice.startswith("content/papers.jsonl:3: notice: ")
    assert "(Ada Olm = A. Olm, Ning Liu = LIU Ning)" in notice
    assert '`name = "Ada Olm"` and `aliases = ["A. Olm"]`' in notice
    assert spelled(project.export()[2]["authors"])[0] == "A. Olm"


def test_a_person_whom_no_paper_has_is_reported(project):
    project.write_papers(by(["A. Olm"], ["Ben Birch*"]))
    tables = ('name = "Ada Olm"\naliases = ["A. Olm"]', 'name = "BEN Birch"', 'name = "Cy Cedar"')
    project.write("papershelf.toml", "".join(f"[[people]]\n{table}\n" for table in tables))
    said = project.build("--strict").stderr
    (notice,) = [line for line in said.splitlines() if "no paper has" in line]
    assert notice.startswith("papershelf.toml:7: notice: no paper has the author or editor `Cy")


def test_the_owners_family_name_outranks_a_commoner_guess(project):
    project.write_papers(by(["A. Olm Birch"], ["A. Olm Birch"], ["Olm Birch, A."]))
    assert {paper["authors"][0]["family"] for paper in project.export()} == {"Olm Birch"}
    project.write_papers(by(["Ada May Elm"], ["Ada May Elm"], ["May Elm, Ada"]))
    assert {paper["authors"][0]["family"] for paper in project.export()} == {"Elm"}
