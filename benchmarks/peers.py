"""omd-verify beside sympy, z3 and Alkahest: scores, wrong verdicts, speed and memory.

    python benchmarks/peers.py [--limit S] [--every N] [--tool NAME]... [--corpus FILE]... [--more]

Each tool runs in a process of its own, which is killed when a case runs over the limit. Times are
processor time. Ours include reading the text and the kernel's check; a peer's start once the
formula is built in its own terms. With every peer and the full 10 s, a run takes many minutes;
`--limit 1` is much quicker, and `--tool ours` leaves the peers out.
"""

import argparse
import json
import multiprocessing
import resource
import statistics
import subprocess
import sys
import time
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

from peers_tools import TOOLS

from omd_verify import best_constant, check

CORPUS = Path(__file__).parent.parent / "tests" / "corpus"
WARM_UP = {"statement": "u^3 + u >= 0", "given": ["0 <= u <= 1"]}


def serve(tool, limit, pipe):
    prepare = TOOLS[tool]
    prepare(WARM_UP, limit)()
    pipe.send("ready")
    while True:
        case = pipe.recv()
        try:
            run = prepare(case, limit)
            started = time.process_time()
            answer = run()
        except Exception:  # a peer refuses what it cannot express in many ways
            if tool == "ours":
                raise
            answer, started = None, time.process_time()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        pipe.send((answer, time.process_time() - started, peak))


def answers(tool, cases, limit):
    """For each case: True, False or None, the seconds, and the peak memory so far in MB."""
    worker = None
    for case in cases:
        if worker is None:
            pipe, other_end = multiprocessing.Pipe()
            worker = multiprocessing.get_context("spawn").Process(
                target=serve, args=(tool, limit, other_end)
            )
            worker.start()
            other_end.close()
            pipe.recv()
        pipe.send(case)
        try:
            found = pipe.recv() if pipe.poll(limit + (tool == "ours")) else None
        except EOFError:
            found = None
        yield found or (None, limit, 0)
        if found is None:
            worker.kill()
            worker.join()
            worker = None
    if worker:
        worker.kill()
        worker.join()


def process_seconds(*arguments):
    def once():
        started = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(7))


def report(tool, cases, found, ours):
    pairs = list(zip(cases, found, strict=True))
    right = [i for i, (case, (answer, *_)) in enumerate(pairs) if answer is case["truth"]]
    wrong = [case["id"] for case, (answer, *_) in pairs if answer is (not case["truth"])]
    for truth, word in ((True, "proved"), (False, "refuted")):
        score = sum(cases[i]["truth"] is truth for i in right)
        print(f"{tool}: {word} {score} of {sum(case['truth'] is truth for case in cases)}")
    print(f"{tool}: wrong verdicts {len(wrong)} {' '.join(wrong)}")
    print(f"{tool}: peak memory {max(peak for *_, peak in found):.0f} MB")
    if right:
        own, mine = (1e3 * statistics.median(run[i][1] for i in right) for run in (found, ours))
        line = f"{tool}: median {own:.2f} ms on the {len(right)} that it decides"
        print(line if found is ours else f"{line}; ours {mine:.2f} ms, ratio {mine / own:.2f}")
    if found is ours:
        missed = [case["id"] for case, (answer, *_) in pairs if answer is None]
        print(f"{tool}: undecided {len(missed)} {' '.join(missed)}")


def outcome(case, limit):
    """Ours on one case of any set: right, wrong or undecided."""
    if "constant" not in case:
        verdict = check(case["statement"], case["given"], limit).verdict
        allowed = case.get("allowed") or ["proved" if case["truth"] else "refuted"]
        return "right" if verdict in allowed else verdict if verdict == "undecided" else "wrong"
    found = best_constant(case["statement"], case["constant"], case["given"], timeout=limit)
    if case["best"] is None:
        return "right" if found.no_finite_constant else "wrong" if found.safe else "undecided"
    best = Fraction(case["best"])
    low, high = (best if end is None else end for end in (found.lower, found.upper))
    if found.no_finite_constant or max(low - best, best - high) > abs(best) / 10**18:
        return "wrong"
    return "right" if found.is_sharp else "undecided"


def report_set(name, limit, every):
    cases = load(CORPUS / f"{name}.jsonl")[::every]
    outcomes = [outcome(case, limit) for case in cases]
    print(f"ours on {name}: right {outcomes.count('right')} of {len(cases)}")
    for case, found in zip(cases, outcomes, strict=True):
        if found != "right":
            print(f"  {found}: {case['id']}")


def load(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--limit", type=float, default=10, help="seconds for each case")
    parser.add_argument("--every", type=int, default=1, help="take every Nth case")
    parser.add_argument("--tool", action="append", choices=list(TOOLS), help="only these peers")
    parser.add_argument("--corpus", action="append", type=Path)
    parser.add_argument("--more", action="store_true", help="also score the further sets")
    options = parser.parse_args()
    paths = options.corpus or [CORPUS / "inequalities.jsonl"]
    cases = [case for path in paths for case in load(path)]
    cases = [case for case in cases if "truth" in case][:: options.every]

    ours = list(answers("ours", cases, options.limit))
    report("ours", cases, ours, ours)
    for tool in options.tool or TOOLS:
        if tool != "ours" and find_spec(tool) is None:
            print(f"{tool}: not installed")
        elif tool != "ours":
            report(tool, cases, list(answers(tool, cases, options.limit)), ours)

    sets = ["constants", "traps", "reports", "sums"]
    for name in sets + ["more-false", "more-constants", "more-sums"] * options.more:
        report_set(name, options.limit, options.every)

    whole = process_seconds("-m", "omd_verify", "check", "1 + x <= exp(x)")
    importing = process_seconds("-c", "import sympy")
    print(f"process: check {whole:.3f} s, import sympy {importing:.3f} s")
    print(f"process: ratio {whole / importing:.2f}")


if __name__ == "__main__":
    main()
