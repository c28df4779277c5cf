"""Runs kedge and its peers on a folder of corpora, one at a time, and prints the results as Markdown."""

import argparse
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import corpora
import plot
import results
import tables
from measure_kedge import measure_kedge
from measure_peer import measure_peer
from processes import ProgramError
from results import TITLES, Measurement, Race, Settings

DEFAULT_TOPICS = 100
TOPICS_BY_CORPUS = {"kos": 30}
REPOSITORY = Path(__file__).resolve().parents[2]


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def names(text: str) -> list[str]:
    return list(dict.fromkeys(text.split(",")))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/peers/run", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="holds docword.NAME.txt[.gz] (UCI) and NAME.dat[.gz] (LDA-C)")
    add("--corpora", type=names, metavar="NAME,...", help="default: all in the folder")
    add("--only", type=names, default=list(TITLES), metavar="PROGRAM,...", help=f"of {', '.join(TITLES)}")
    add("--topics", type=positive, metavar="K", help=f"default: {DEFAULT_TOPICS}, but 30 for kos")
    add("--threads", type=positive, default=1, metavar="N", help="default: 1")
    add("--build", type=Path, default=REPOSITORY / "build", metavar="FOLDER", help="has bin/kedge; default: build")
    add("--out", type=Path, metavar="FOLDER", help="for results.json and perplexity.svg; default: in the scratch")
    add("--quick", action="store_true", help="a trial with few passes, to see that everything runs")
    add("--report", action="store_true", help="run nothing: only make the tables and the plot again")
    options = parser.parse_args()

    if "KEDGE_PEERS_SCRATCH" not in os.environ:
        parser.error("start this through bench/peers/run, which makes the environment that peers are installed in")
    options.scratch = Path(os.environ["KEDGE_PEERS_SCRATCH"])
    options.out = options.out or options.scratch / ("trial" if options.quick else "results")
    found = corpora.find(options.folder) if options.folder.is_dir() else {}
    if not found:
        parser.error(f"{options.folder} is not a folder with corpora")
    for kind, chosen, known in (("program", options.only, TITLES), ("corpus", options.corpora or [], found)):
        if unknown := [name for name in chosen if name not in known]:
            parser.error(f"there is no {kind} '{unknown[0]}', only {', '.join(known)}")
    options.sources = {name: found[name] for name in options.corpora or found}
    return options


def enter_races(races: dict[str, Race], options: argparse.Namespace) -> None:
    """Refuses, before any time is spent, to mix measurements that cannot be compared."""
    for name in options.sources:
        topics = options.topics or TOPICS_BY_CORPUS.get(name, DEFAULT_TOPICS)
        settings = Settings(topics, options.threads, options.quick)
        if races.setdefault(name, Race(settings)).settings != settings:
            sys.exit(f"run: {options.out} has results for {name} with {races[name].settings}; give another --out")


def measure(program: str, corpus: corpora.Corpus, settings: Settings, options: argparse.Namespace) -> Measurement:
    with TemporaryDirectory(dir=options.scratch) as folder:
        try:
            if program == "kedge":
                return measure_kedge(corpus, settings, options.build.resolve(), Path(folder))
            return measure_peer(program, corpus, settings, options.scratch, Path(folder))
        except (ProgramError, OSError, ValueError) as error:
            return Measurement(error=str(error))


def run_races(races: dict[str, Race], options: argparse.Namespace, results_file: Path) -> bool:
    """Returns whether everything ran."""
    all_ran = True
    for name, source in options.sources.items():
        with TemporaryDirectory(dir=options.scratch) as folder:
            try:
                corpus = corpora.prepare(source, Path(folder))
            except (OSError, EOFError, ValueError, IndexError) as error:
                print(f"{name}: cannot use {source}: {error}", file=sys.stderr)
                all_ran = False
                continue
            for program in options.only:
                print(f"{name}, {program}: ", end="", file=sys.stderr, flush=True)
                start = time.perf_counter()
                measurement = measure(program, corpus, races[name].settings, options)
                races[name].programs[program] = measurement
                results.save(results_file, races)
                print(measurement.error or f"done in {time.perf_counter() - start:.0f} s", file=sys.stderr)
                all_ran &= measurement.error is None
    return all_ran


def main() -> int:
    options = parse_options()
    results_file, plot_file = options.out / "results.json", options.out / "perplexity.svg"
    races = results.load(results_file)
    all_ran = True
    if not options.report:
        enter_races(races, options)
        options.out.mkdir(parents=True, exist_ok=True)
        all_ran = run_races(races, options, results_file)
    races = {name: race for name, race in races.items() if race.programs}
    if not races:
        sys.exit(f"run: there are no results in {options.out}")
    print(tables.markdown(races))
    plot_file.write_text(plot.svg(races), encoding="utf-8")
    print(f"See {results_file} and {plot_file}", file=sys.stderr)
    return 0 if all_ran else 1


if __name__ == "__main__":
    sys.exit(main())
