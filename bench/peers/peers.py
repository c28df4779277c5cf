"""The peers, and what decides each one's result."""

from dataclasses import dataclass

AVERAGING_STEP = 10


@dataclass(frozen=True)
class Peer:
    # Part of the key to its cached results, so it must change whenever its worker comes to fit differently.
    method: str
    checkpoints: tuple[int, ...]  # In passes; the run ends at the last.
    quick_checkpoints: tuple[int, ...] = ()
    worker: str | None = None  # None if it cannot be run here.
    packages: tuple[str, ...] = ()  # The first gives the version.
    averages: bool = False
    seeds: tuple[int, ...] = (1,)

    def averaged_sweeps(self, last: int) -> list[int]:
        return sorted(range(last, last // 2, -AVERAGING_STEP)) if self.averages else []


SWEEPS, QUICK_SWEEPS = (30, 100, 300, 1000), (20, 70)
AVERAGE = f"every {AVERAGING_STEP}th sweep of the second half averaged"
TOPICA_PRIORS = "alpha 0.05; beta 0.03"
PEERS = {
    "mallet": Peer(f"priors optimised; {AVERAGE}", SWEEPS, QUICK_SWEEPS, "FitMallet", averages=True),
    "tomotopy": Peer(f"defaults; {AVERAGE}", SWEEPS, QUICK_SWEEPS, "fit_tomotopy", ("tomotopy",), averages=True),
    # These three cannot be stopped on the way, so they have one checkpoint.
    "pyrmallet": Peer(f"priors optimised; {AVERAGE}", (1000,), (70,), "fit_pyrmallet", ("pyrmallet",), averages=True),
    "topica-warp": Peer(f"{TOPICA_PRIORS}; {AVERAGE}", (1000,), (70,), "fit_topica_warp", ("topica",), averages=True),
    "topica-cvb0": Peer(TOPICA_PRIORS, (100,), (3,), "fit_topica_cvb0", ("topica",)),
    "warplda": Peer("priors set roughly; ten of the last 300 sweeps averaged", (1000,), seeds=()),
    # Its wheel does not declare protobuf or six.
    "bigartm": Peer("offline", (10, 20, 30), (2, 4), "fit_bigartm", ("bigartm10", "protobuf", "six")),
    # It meets its tolerance long before the last.
    "sklearn-nmf": Peer("KL; nndsvda", (10, 30, 1000), (3, 10), "fit_sklearn_nmf", ("scikit-learn",)),
    "sklearn-lda": Peer("batch", (5, 10), (1, 2), "fit_sklearn_lda", ("scikit-learn",)),
    "gensim": Peer("online; shuffled", (2, 5), (1, 2), "fit_gensim", ("gensim",)),
    # Its passes are the most steps of rectification that it may take.
    "anchortopics": Peer("defaults", (20,), (2,), "fit_anchortopics", ("anchortopics",)),
    # Its NMI moves by more with the seed than the gaps that it is there to judge.
    "gsdmm": Peer("both priors 0.1", (100,), (3,), "fit_gsdmm", seeds=(1, 2, 3)),
}
