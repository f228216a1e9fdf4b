"""Records drawn from so few values that they often match, and often conflict."""

from hypothesis import strategies as st

ABSTRACT = "Tides are measured at nine harbours, and a model of them is fitted to the readings."
OTHER_ABSTRACT = "Moss is weighed on the north side of walls throughout four wet and dry seasons."

records = st.fixed_dictionaries(
    {"title": st.sampled_from(["On Tides", "On Moss", "On Rain"])},
    optional={
        "authors": st.sampled_from([["Ann Lee"], ["Bo Wu"]]),
        "doi": st.sampled_from(["10.1000/a", "10.1000/b"]),
        "arxiv": st.sampled_from(["2101.00010", "2101.00011"]),
        "abstract": st.sampled_from([ABSTRACT, OTHER_ABSTRACT]),
        "year": st.sampled_from([2020, 2021]),
    },
) | st.fixed_dictionaries({"abstract": st.sampled_from([ABSTRACT, OTHER_ABSTRACT])})
