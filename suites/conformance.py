"""Translate many C programs, run them in each engine, and compare with their native results.

Starting an engine costs more than most of the programs, so a batch of them shares one process, as
instances of their factories. A program that fails in its batch is run again in a process of its own.
"""

import argparse
import collections
import concurrent.futures
import fnmatch
import functools
import json
import os
import tempfile
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path

import attrs
import tqdm

import ll2js
from devkit import engines, process
from devkit.process import ProcessResult
from suites.cases import Case, NoOracleError

BATCH_SCRIPT = Path(__file__).with_name("batch.js")
BATCH_SIZE = 24
ENGINES = [engines.ENGINES[name] for name in ("node", "node-noasm", "jsc")]
TIMEOUT_SECONDS = 30

Verdict = tuple[str, str]
"""`passed`, `failed`, `excluded` or `no oracle`, and the reason."""


@attrs.frozen
class _TranslatedProgram:
    name: str
    js: str
    expected: ProcessResult
    is_asmjs: bool


def create_argument_parser(description: str | None) -> argparse.ArgumentParser:
    """Return a parser with `description` and the options that `run` reads."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("patterns", nargs="*", metavar="GLOB", help="only the cases with such a name")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth case")
    parser.add_argument("--failed", action="store_true", help="only the cases that failed when last run")
    parser.add_argument("--resume", action="store_true", help="skip the cases that passed when last run")
    parser.add_argument("--prepare", action="store_true", help="only build the IR and the native results")
    parser.add_argument("--verify", action="store_true", help="check the IR after every pass")
    parser.add_argument("-O", dest="level", choices=list("012s"), help="use this level of ll2js for every case")
    parser.add_argument("--target", choices=["asmjs", "js"], help="use this target for every case")
    parser.add_argument("-j", "--jobs", type=int, default=os.process_cpu_count())
    return parser


def run(
    output_directory: Path, cases: Sequence[Case], exclusions: Mapping[str, str], settings: argparse.Namespace
) -> int:
    """Check the cases that `settings` select, and log each verdict in `output_directory`.

    `exclusions` maps a glob of the names of `cases` to the reason for excluding them.
    """
    # Without this, every 32-bit case would count as having no oracle.
    if process.run(["cc", "-m32", "-xc", "-", "-o", os.devnull], stdin=b"int main() {}").status:
        print("FAILED: `cc -m32` cannot link; Debian has what it needs in gcc-multilib")
        return 1
    if engines.ENGINES["spidermonkey"].path is None:
        print("FAILED: `js102` is needed to validate asm.js; Debian has it in libmozjs-102-dev")
        return 1
    log = output_directory / ("-".join(filter(None, ["verdicts", settings.level, settings.target])) + ".jsonl")
    output_directory.mkdir(parents=True, exist_ok=True)
    log.touch()
    verdicts: dict[str, Verdict] = dict(map(json.loads, log.read_text().splitlines()))
    selected = [case for case in cases if any(fnmatch.fnmatch(case.name, glob) for glob in settings.patterns or "*")]
    selected = selected[:: settings.every]
    pending = []
    for case in selected:
        previous_verdict, _ = verdicts.get(case.name, ("", ""))
        if reason := next((detail for glob, detail in exclusions.items() if fnmatch.fnmatch(case.name, glob)), None):
            verdicts[case.name] = "excluded", reason
        elif previous_verdict == "failed" or not (
            settings.failed or (settings.resume and previous_verdict == "passed")
        ):
            pending.append(case)

    batches = [pending[start : start + BATCH_SIZE] for start in range(0, len(pending), BATCH_SIZE)]
    with (
        concurrent.futures.ProcessPoolExecutor(settings.jobs) as pool,
        tqdm.tqdm(total=len(pending), disable=None, leave=False) as progress,
        log.open("a", buffering=1) as log_file,
    ):
        for batch_verdicts in pool.map(functools.partial(_check_batch, settings=settings), batches):
            verdicts.update(batch_verdicts)
            progress.update(BATCH_SIZE)
            for name, (verdict, detail) in batch_verdicts.items():
                log_file.write(json.dumps([name, [verdict, detail]]) + "\n")
                if verdict == "failed":
                    progress.write(f"FAILED {name}: {detail}")

    totals = collections.Counter(
        (verdict, "" if verdict == "failed" else detail)
        for verdict, detail in (verdicts.get(case.name, ("not run", "")) for case in selected)
    )
    for (verdict, detail), count in sorted(totals.items()):
        print(f"{count:6} {verdict}{': ' if detail else ''}{detail}")
    return 1 if totals["failed", ""] else 0


def _check_batch(cases: Sequence[Case], settings: argparse.Namespace) -> dict[str, Verdict]:
    verdicts: dict[str, Verdict] = {}
    programs = []
    for case in cases:
        try:
            prepared = case.prepare()
            if not settings.prepare:
                target = settings.target or case.target
                inputs = [str(path) for path in prepared.inputs]
                level = settings.level or case.level
                js = ll2js.translate(inputs, optimize=level, target=target, verify=settings.verify).js
                if asm_error := engines.find_asm_error(js):
                    verdicts[case.name] = "failed", asm_error
                else:
                    programs.append(_TranslatedProgram(case.name, js, prepared.expected, target == "asmjs"))
        except NoOracleError as detail:
            verdicts[case.name] = "no oracle", str(detail)
        except ll2js.Error as error:
            verdicts[case.name] = "failed", str(error)
        except Exception:  # A crash in one case must not hide the others.
            verdicts[case.name] = "failed", traceback.format_exc(-3)[-1200:]
    for engine in ENGINES:
        verdicts |= _run_batch([program for program in programs if program.name not in verdicts], engine)
    return {program.name: ("passed", "") for program in programs} | verdicts


def _run_batch(programs: Sequence[_TranslatedProgram], engine: engines.Engine) -> dict[str, Verdict]:
    if not programs:
        return {}
    probes_asmjs = engine.name == "node" and engines.has_v8_asm_compiler()
    flags = [engines.ASM_PROBE_FLAG] if probes_asmjs else []

    def describe_failure(program: _TranslatedProgram, result: ProcessResult) -> str | None:
        accepted, result = engines.split_asm_probe_output(result)
        if result != program.expected:
            return f"in {engine.name}: status {result.status}, {result.stdout[-100:]!r}, {result.stderr_text[-300:]}"
        return (
            f"not run as asm.js: {result.stderr_text[:300]}"
            if probes_asmjs and program.is_asmjs and not accepted
            else None
        )

    failures: dict[str, Verdict] = {}
    with tempfile.TemporaryDirectory() as temporary:
        directory = Path(temporary)
        scripts = {f"{index}.js": program for index, program in enumerate(programs)}
        for script, program in scripts.items():
            (directory / script).write_text(engines.add_asm_probe(program.js) if probes_asmjs else program.js, "utf-8")
        batch = process.run(
            engine.get_command(BATCH_SCRIPT, list(scripts), flags), cwd=directory, timeout=TIMEOUT_SECONDS
        )
        results = {
            result["file"]: ProcessResult(result["status"], result["stdout"].encode(), result["verdict"].encode())
            for result in map(json.loads, batch.stdout.split(b"\n")[:-1])
        }
        for script, program in scripts.items():
            if script not in results or describe_failure(program, results[script]):
                isolated_result = process.run(
                    engine.get_command(directory / script, (), flags), cwd=directory, timeout=TIMEOUT_SECONDS
                )
                if detail := describe_failure(program, isolated_result):
                    failures[program.name] = "failed", detail
    return failures
