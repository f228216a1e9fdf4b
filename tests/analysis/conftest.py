import json
import random

import pytest

SUBJECTS = {
    "Coral Reefs": "bleaching polyps algae lagoon atolls symbionts seawater larvae",
    "Gravitational Waves": "pulsars interferometer mergers chirp spacetime binaries detectors spin",
    "Sourdough Fermentation": "yeast lactobacilli gluten starters acidity dough loaves flour",
    "Medieval Manuscripts": "scribes parchment marginalia scriptoria vellum inks codices abbeys",
    "Volcanic Eruptions": "magma tephra calderas lava plumes basalt craters pumice",
    "Bird Migration": "warblers flyways stopovers moult geolocators flocks wintering plumage",
}
SENTENCES = (
    "We relate the {} to the {} and to the {}.",
    "The {} depend on the {}, but not on the {}.",
    "Our results show how {} affect {} through {}.",
)


def invent(subject, count, start=0, phrase=None):
    """Papers that are plainly about one subject. Each id starts with the subject's first word."""
    for number in range(start, start + count):
        chance = random.Random(f"{subject}{number}")
        words, name = SUBJECTS[subject].split(), phrase or subject.lower()
        body = " ".join(sentence.format(*chance.sample(words, 3)) for sentence in SENTENCES)
        yield {
            "id": f"{subject.split()[0].lower()}-{number}",
            "title": f"On {chance.choice(words)} in {name}, part {number}",
            "abstract": f"We study {name}. {body}",
        }


class Library:
    """A catalog of invented papers, at first ten on each of four subjects."""

    invent = staticmethod(invent)
    subjects = tuple(SUBJECTS)

    def __init__(self, project):
        self.project = project
        self.replace(paper for subject in self.subjects[:4] for paper in invent(subject, 10))

    def replace(self, papers):
        self.papers = list(papers)
        self.project.write_papers(self.papers)

    def add(self, *papers):
        self.replace([*self.papers, *papers])

    def edit(self, id, **fields):
        self.replace(paper | fields if paper["id"] == id else paper for paper in self.papers)

    def rules(self, *tables):
        lines = (
            line
            for table in tables
            for line in ("[[topics]]", *(f"{k} = {json.dumps(v)}" for k, v in table.items()))
        )
        self.project.write("papershelf.toml", "\n".join(lines) + "\n")

    def field(self, name):
        return {paper["id"]: paper[name] for paper in self.project.export()}

    def topics(self):
        return self.field("topics")

    def members(self, name):
        return {id for id, topics in self.topics().items() if name in topics}

    def ids(self, prefix):
        return {paper["id"] for paper in self.papers if paper["id"].startswith(prefix)}


@pytest.fixture
def library(project):
    return Library(project)
