"""What the audit's benchmarks share: a measured process, and a paper of any length."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
OMD = (sys.executable, "-m", "omd_verify")

# No two claims of a paper are the same, so none can reuse another's evidence.
_CLAIMS = (
    ("x \\ge 0", r"\log(1 + Kx) \le Kx"),
    ("0 \\le x \\le 1", r"e^{-x/K} \le 1 - \frac{x}{2 \cdot K}"),
    ("a, b > 0", r"2\sqrt{K ab} \le Ka + b"),
    ("\\eta > 0, n \\ge 1", r"\frac{K}{\eta} + \eta n \ge 2\sqrt{Kn}"),
    ("0 < p < 1", r"p(1-p) \le \frac14 + \frac{p}{K}"),
    ("x \\ge 0", r"\frac{x}{K + x} \le \log\left(1 + \frac{x}{K}\right)"),
    ("1 < r \\le 2, n \\ge 1", r"n^{1/r} \le n + \frac{1}{K}"),
    ("x \\ge 0", r"\cosh(x/K) \le e^{x^2/(2 \cdot K^2)}"),
    ("x \\ge 0", r"\sqrt{K + x} \le \sqrt{K} + \sqrt{x}"),
    ("0 \\le x \\le 1\n% omd: expect refuted", r"e^x \le 1 + 1.5x + \frac{x}{9 \cdot K}"),
)


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # of the largest process
    status: int
    output: str

    def __str__(self) -> str:
        figures = f"{self.seconds:7.2f} s {self.cpu_seconds:7.2f} s CPU {self.megabytes:5.0f} MB"
        return figures + (f"  (exit status {self.status})" if self.status else "")


def measure(*command: object, cwd: Path) -> Measured:
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=cwd, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        cpu = usage.ru_utime + usage.ru_stime
        return Measured(seconds, cpu, megabytes, process.returncode, output.read())


def show(label: str, *command: object, cwd: Path) -> Measured:
    measured = measure(*command, cwd=cwd)
    print(f"{label:<44}{measured}", flush=True)
    return measured


def write_paper(file: Path, claims: int, first: int = 2) -> None:
    displays = []
    for number in range(claims):
        given, formula = _CLAIMS[number % len(_CLAIMS)]
        formula = formula.replace("K", str(first if number == 0 else number + 2))
        displays.append(
            f"% omd: given {given}\n\\begin{{equation}}\\label{{eq:{number}}}\n"
            f"{formula}\n\\end{{equation}}\nSome text between the displays.\n"
        )
    file.write_text("\n".join(displays), encoding="utf-8")
