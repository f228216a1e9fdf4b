"""The guide "A conference's papers"."""

import re

from guide import follow
from support import tree

TABLE = """UID,title,authors,abstract,status,primary_area,sessions,video_id,rating
a,Tides in Small Ponds,Ada Olm|Bo Birch,Ponds have tides.,Oral,Water,3,a 1,private-8
b,Mud and Memory,Cy Cedar,Mud remembers.,Poster,Mud,3|10,,private-6
c,Counting Frogs,Di Dunn,We count frogs.,Poster,Water,10,c3,private-7
d,Refused Newts,Ed Elm,Newts were refused.,Reject,Water,,,private-2
"""


def test_the_guide_leads_from_a_table_to_a_site(project):
    project.write("papers.csv", TABLE)
    conference = follow("conference.md", project)

    assert "1 paper is left out: 1 rejected" in conference.said
    assert ": 3 papers in site/" in conference.said
    everything = b"".join(tree(conference.site).values())
    assert [secret for secret in (b"Refused Newts", b"private-") if secret in everything] == []

    papers = {paper["title"]: paper for paper in conference.export()}
    assert [title for title in sorted(papers) if title in conference.page("by/session/3")] == [
        "Mud and Memory",
        "Tides in Small Ponds",
    ]
    assert re.search("Hall A.*Water.*Tides in Small.*Lunch", conference.page("programme"), re.S)
    tides = papers["Tides in Small Ponds"]
    assert (tides["topics"], tides["venue"], tides["year"]) == (["Water"], "Pond Congress", 2024)
    assert 'href="https://videos.example.org/a%201"' in conference.page(tides["path"])
    assert re.search(
        "Oral.*Tides.*Poster.*Counting Frogs.*Mud and Memory", conference.page("papers"), re.S
    )
