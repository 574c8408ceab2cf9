"""Time each feature once, on a small and a large input, to reveal superlinear costs.

Needs gcc, ccache, cmake, ninja and cargo on x86-64.
"""

import argparse
import tempfile
from pathlib import Path

from bench import timing
from bench.features.build_systems import report_build_systems
from bench.features.commands import report_commands
from bench.features.interface import report_interface
from bench.features.workloads import WORKLOADS, report_workloads
from devkit import engines, process

REPORTS = {"commands": report_commands, "builds": report_build_systems, "interface": report_interface}
PARTS = (*WORKLOADS, *REPORTS)


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.features", description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS, metavar="PART", help=f"default: {', '.join(PARTS)}")
    parser.add_argument("-e", "--engine", choices=engines.ENGINES, action="append", help="default: node and jsc-nojit")
    arguments = parser.parse_args()
    selected = [engines.ENGINES[name] for name in arguments.engine or ["node", "jsc-nojit"]]
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        try:
            for part in arguments.parts or PARTS:
                for line in (
                    report_workloads(part, selected, directory) if part in WORKLOADS else REPORTS[part](directory)
                ):
                    print(line, flush=True)
                print()
        except (process.CommandError, timing.WrongResultError) as error:
            parser.exit(1, f"FAILED {error}\n")


if __name__ == "__main__":
    main()
