def test_a_record_knows_what_its_source_calls_it(read):
    read("a.bib", "@article{Olm21, title={Tides in {NaCl}\n  Ponds}}")
    read("b.csv", "UID,title\np7,Mud\n")
    read("newts/index.md", "---\ntitle: Newts\n---\n")
    records = read("reeds.md", "---\ntitle: Reeds\n---\n").records
    assert [record.key for record in records] == ["Olm21", "p7", "newts", "reeds"]
    assert (records[0].bibtex_key, records[0].bibtex_title) == ("Olm21", "Tides in {NaCl} Ponds")
    assert not records[1].bibtex_key
