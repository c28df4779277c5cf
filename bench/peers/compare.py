"""Races kedge against its peers, one program at a time, and prints the results as Markdown."""

import argparse
import os
import sys
from pathlib import Path

import baseline
import cache
import corpora
import install
import plot
import races
import results
import tables
from peers import PEERS
from processes import FAILURES
from runner import Runner

RUNNABLE = [name for name, peer in PEERS.items() if peer.worker]


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def race_list(text: str) -> list[races.Race]:
    try:
        return [races.named(name) for name in dict.fromkeys(text.split(","))]
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def peer_list(text: str) -> list[str]:
    names = [] if text == "none" else text.split(",")
    if unknown := [name for name in names if name not in RUNNABLE]:
        raise argparse.ArgumentTypeError(f"'{unknown[0]}' is not one of {', '.join(RUNNABLE)}")
    return names


def make_parser() -> argparse.ArgumentParser:
    epilog = f"The standard races: {', '.join(races.STANDARD)}. The peers: {', '.join(RUNNABLE)}."
    parser = argparse.ArgumentParser(prog="bench/peers/run", description=__doc__, epilog=epilog)
    add = parser.add_argument
    add("folder", type=Path, help="holds docword.NAME.txt[.gz] (UCI), NAME.dat[.gz] (LDA-C) and labels.NAME.txt[.gz]")
    add("--races", type=race_list, metavar="CORPUS/K,...", help="default: the standard ones whose corpus is there")
    add("--peers", type=peer_list, default=RUNNABLE, metavar="PEER,...|none", help="to run if not cached; default: all")
    add("--fresh", action="store_true", help="run those peers even if they are cached")
    add("--cache", type=Path, default=install.HERE / "cache.json", metavar="FILE", help="default: the repository's")
    add("--seeds", type=positive, metavar="N", help="of kedge; default: 3, or 1 with --quick")
    add("--threads", type=positive, default=1, metavar="N", help="default: 1")
    add("--build", type=Path, default=baseline.REPOSITORY / "build", metavar="FOLDER", help="default: build")
    add("--baseline-build", type=Path, metavar="FOLDER", help="a ready build of 1.0; default: make one in the scratch")
    add("--out", type=Path, metavar="FOLDER", help="for results.json and perplexity.svg; default: in the scratch")
    add("--quick", action="store_true", help="a trial with few passes of each peer, which caches nothing")
    add("--untimed", action="store_true", help="on a busy machine: keep the peers' scores, but not their times")
    add("--report", action="store_true", help="run nothing: only make the tables and the plot again")
    return parser


def parse_options() -> argparse.Namespace:
    parser = make_parser()
    options = parser.parse_args()
    if "KEDGE_PEERS_SCRATCH" not in os.environ:
        parser.error("start this through bench/peers/run, which makes the environment that peers are installed in")
    options.scratch = Path(os.environ["KEDGE_PEERS_SCRATCH"])
    options.out = options.out or options.scratch / ("trial" if options.quick else "results")
    if options.report:
        return options

    options.sources = corpora.find(options.folder) if options.folder.is_dir() else {}
    options.races = options.races or [r for r in map(races.named, races.STANDARD) if r.corpus in options.sources]
    if not options.sources or not options.races:
        parser.error(f"{options.folder} is not a folder with corpora of the races")
    for race in options.races:
        if race.corpus not in options.sources:
            parser.error(f"there is no corpus '{race.corpus}', only {', '.join(options.sources)}")
    for flag, build in (("--build", options.build), ("--baseline-build", options.baseline_build)):
        if build and not (build / "bin/kedge").is_file():
            parser.error(f"there is no {build / 'bin/kedge'}; build it, or give another {flag}")
    try:
        cache.entries(options.cache)
    except (OSError, ValueError, TypeError) as error:
        parser.error(f"{options.cache} is not a cache: {error}")
    if not os.access(options.cache.parent, os.W_OK):
        parser.error(f"cannot write to {options.cache.parent}; give another --cache")
    return options


def make_runner(options: argparse.Namespace) -> Runner:
    try:
        yardstick = options.baseline_build or baseline.build(options.scratch)
    except FAILURES as error:
        sys.exit(f"run: cannot build kedge 1.0, so give --baseline-build: {error}")
    return Runner(
        {"kedge": options.build.resolve(), "baseline": yardstick.resolve()},
        options.scratch,
        cache_file=options.cache,
        peers=options.peers,
        fresh=options.fresh,
        seeds=options.seeds or (1 if options.quick else 3),
        threads=options.threads,
        quick=options.quick,
        untimed=options.untimed,
    )


def load_results(path: Path) -> dict[str, results.Result]:
    """The standard races come first."""
    try:
        found = results.load(path)
        for name in found:
            races.named(name)
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"run: cannot use {path}, so give another --out: {error}")
    return {name: found[name] for name in (*races.STANDARD, *found) if name in found}


def run_races(options: argparse.Namespace, results_file: Path) -> bool:
    """Returns whether everything ran."""
    for name, result in load_results(results_file).items():
        if (result.settings.threads, result.settings.quick) != (options.threads, options.quick):
            sys.exit(f"run: {options.out} has results for {name} with {result.settings}; give another --out")
    options.out.mkdir(parents=True, exist_ok=True)
    runner = make_runner(options)
    all_ran = True
    for race in options.races:
        try:
            for result in runner.run(race, options.sources[race.corpus]):
                results.save(results_file, race.name, result)
                all_ran &= not any(measurement.error for measurement in result.programs.values())
        except (*FAILURES, EOFError, IndexError) as error:
            print(f"{race.name} was given up: {error}", file=sys.stderr)
            all_ran = False
    return all_ran


def main() -> int:
    options = parse_options()
    results_file, plot_file = options.out / "results.json", options.out / "perplexity.svg"
    all_ran = options.report or run_races(options, results_file)
    found = load_results(results_file)
    if not found:
        sys.exit(f"run: there are no results in {options.out}")
    print(tables.markdown(found))
    plot_file.write_text(plot.svg(found), encoding="utf-8")
    print(f"See {results_file} and {plot_file}", file=sys.stderr)
    return 0 if all_ran else 1


if __name__ == "__main__":
    sys.exit(main())
