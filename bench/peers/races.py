"""The races: a corpus and a number of topics each, and who takes part."""

import re
from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    """It decides the programs."""

    ORDINARY = auto()
    MANY_DOCUMENTS = auto()
    MANY_TOPICS = auto()
    LABELLED = auto()


STANDARD = {
    **dict.fromkeys(["20ng/100", "nips/100", "ap/100", "kos/30", "googlenews/100"], Kind.ORDINARY),
    "un/100": Kind.MANY_DOCUMENTS,
    "20ng/1000": Kind.MANY_TOPICS,
    **dict.fromkeys(["snippets/labels", "stackoverflow/labels", "googlenews/labels"], Kind.LABELLED),
}
SAMPLERS = ("mallet", "tomotopy", "pyrmallet", "topica-warp")
WEAKER_PEERS = ("bigartm", "sklearn-nmf", "sklearn-lda", "gensim", "anchortopics")
PEERS_BY_KIND = {
    Kind.ORDINARY: (*SAMPLERS, "topica-cvb0", "warplda", *WEAKER_PEERS),
    Kind.MANY_DOCUMENTS: SAMPLERS,
    Kind.MANY_TOPICS: (*SAMPLERS, "warplda"),
    Kind.LABELLED: ("gsdmm",),
}


@dataclass(frozen=True)
class Race:
    name: str
    corpus: str
    topics: int | None  # None stands for the number of labels.
    kind: Kind

    @property
    def peers(self) -> tuple[str, ...]:
        return PEERS_BY_KIND[self.kind]

    @property
    def kedges(self) -> tuple[str, ...]:
        """In the order in which they take turns."""
        streamed = ("kedge-streamed",) if self.kind is Kind.MANY_DOCUMENTS else ()
        return ("baseline", "kedge", *streamed)


def named(name: str) -> Race:
    """CORPUS/K or CORPUS/labels, which need not be a standard race."""
    match = re.fullmatch(r"([^/]+)/([1-9][0-9]*|labels)", name)
    if match is None:
        raise ValueError(f"a race is CORPUS/K or CORPUS/labels, not '{name}'")
    if match[2] == "labels":
        return Race(name, match[1], None, Kind.LABELLED)
    return Race(name, match[1], int(match[2]), STANDARD.get(name, Kind.ORDINARY))
