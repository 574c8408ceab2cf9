"""Run ESLint on the runtime's templates, expanded under feature sets that together cover every conditional branch.

The rules are ESLint's recommended ones, with ES5 syntax. A name must be defined under every feature set. It counts as
unused only if it is unused under every feature set that declares it, since the linker removes unreachable declarations.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from devkit import npm
from ll2js.linker import runtime_library
from ll2js.linker.constants import CONSTANTS, ENTRY_POINTS, PROGRAM_CONSTANT_NAMES
from ll2js.linker.host import LOADER_FUNCTIONS, RUNTIME_IMPORT_PREFIXES
from ll2js.linker.runtime_linker import SKELETON_NAMES
from ll2js.linker.runtime_names import PUBLIC_RUNTIME_NAMES
from ll2js.preprocess.directives import DIRECTIVE, Expansion, Line

PACKAGES = ("eslint@10.17.0", "@eslint/js@10.0.1")
HOST_GLOBALS = """AbortController ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array Buffer DataView
FileReaderSync FinalizationRegistry Float32Array Float64Array Int16Array Int32Array Int8Array Intl
MessageChannel Promise Proxy SharedArrayBuffer Symbol TextDecoder TextEncoder URL Uint16Array Uint32Array
Uint8Array WebAssembly XMLHttpRequest __dirname clearTimeout console crypto devicePixelRatio document fetch globalThis
indexedDB location module navigator performance print printErr process prompt readline requestAnimationFrame
screen self setImmediate setTimeout""".split()
"""The globals outside ES5 that the runtime may use."""
C_EXPORTS = ("_atexit", "_calloc", "_free", "_malloc")
WRAPPER_VARIABLES = ("_scriptName",)
"""The variables that `module_wrapper` declares around the runtime."""
GENERATED_CODE_REFERENCES = """abortForAssertion abortWithoutAsyncify
compiled getImportedFunction launch markInt64Result prepareModule readInt64Result start
suspendIfPromise writeInt64Result
callBoundSuspendable checkInt64 checkInteger defineConstant getGlobalObject raiseInCpp takeString throwArgumentCount
callHostThroughSlots releaseScratch throwConstructorError
toPropertyPointer toStringWire toUniquePointer toUnsigned64 toWideStringWire wrapAsPromise""".split()
"""The runtime's declarations that only the linker's generated code reads."""
LIVENESS_RULES = ("no-unused-vars", "no-useless-assignment", "no-unassigned-vars")
"""The rules whose findings count only if they occur under every feature set that contains the line."""


class Finding(NamedTuple):
    """One ESLint message, at a line of a template."""

    line: Line
    rule: str | None
    message: str


def main(argv: list[str]) -> int:
    argparse.ArgumentParser(description=__doc__).parse_args(argv)
    variants = expand_covering_variants()
    findings = [*find_uncovered_lines(variants), *lint_variants(variants)]
    for line, rule, message in sorted(findings, key=lambda finding: (finding.line.file, finding.line.number)):
        print(f"ll2js/runtime_js/{line.file}:{line.number}: {message} ({rule or 'syntax'})")
    print(f"{len(findings)} findings under {len(variants)} feature sets")
    return int(bool(findings))


def expand_covering_variants() -> list[Expansion]:
    """The whole runtime under each candidate feature set that includes a line which no earlier one includes."""
    features = sorted(
        {name for file in runtime_library.RUNTIME_FILES for name in runtime_library.find_tested_features(file)}
    )
    candidates = [dict.fromkeys(features, value) for value in (True, False)]
    candidates += [base | {name: not base[name]} for base in candidates for name in features]
    expansions: dict[tuple[object, ...], Expansion] = {}

    def expand_file(file: str, values: Mapping[str, bool]) -> Expansion:
        key = (file, *(values[name] for name in runtime_library.find_tested_features(file)))
        if key not in expansions:
            expansions[key] = runtime_library.expand_template(file, values)
        return expansions[key]

    variants = []
    covered_lines: set[Line] = set()
    for values in candidates:
        parts = [expand_file(file, values) for file in runtime_library.RUNTIME_FILES]
        origins = tuple(line for part in parts for line in part.origins)
        if not covered_lines.issuperset(origins):
            covered_lines.update(origins)
            variants.append(Expansion("".join(part.text for part in parts), origins))
    return variants


def find_uncovered_lines(variants: Sequence[Expansion]) -> Iterator[Finding]:
    """A finding for each line of a template, other than a directive, that none of `variants` includes."""
    covered_lines = {line for variant in variants for line in variant.origins}
    for file in runtime_library.RUNTIME_FILES:
        for number, text in enumerate(runtime_library.read_template(file).splitlines(), 1):
            line = Line(f"{file}.js", number, text)
            if line not in covered_lines and not DIRECTIVE.match(text):
                yield Finding(line, "coverage", "no candidate feature set includes this line")


def lint_variants(variants: Sequence[Expansion]) -> set[Finding]:
    """Run ESLint on each of `variants`, and merge the findings."""
    results = [
        (set(variant.origins), findings) for variant, findings in zip(variants, _run_eslint(variants), strict=True)
    ]
    return {
        finding
        for finding in set().union(*(findings for _, findings in results))
        if finding.rule not in LIVENESS_RULES
        or all(finding in findings for lines, findings in results if finding.line in lines)
    }


def _run_eslint(variants: Sequence[Expansion]) -> list[set[Finding]]:
    bin_directory = npm.install_packages("eslint", PACKAGES)
    exported = [
        *PUBLIC_RUNTIME_NAMES,
        *LOADER_FUNCTIONS,
        *GENERATED_CODE_REFERENCES,
        *(name for name in runtime_library.get_symbol_index() if name.startswith(RUNTIME_IMPORT_PREFIXES)),
    ]
    with tempfile.TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        (directory / "eslint.config.cjs").write_text(_format_config(bin_directory.parent), encoding="utf-8")
        names = [f"variant{index}.js" for index in range(len(variants))]
        for name, variant in zip(names, variants, strict=True):
            (directory / name).write_text(f"{variant.text}/* exported {', '.join(exported)} */\n", encoding="utf-8")
        command = [str(bin_directory / "eslint"), "--format", "json", *names]
        result = subprocess.run(command, cwd=directory, stdout=subprocess.PIPE, check=False)
    if result.returncode != 1:  # 1 means that there are findings.
        result.check_returncode()
    messages = {Path(report["filePath"]).name: report["messages"] for report in json.loads(result.stdout)}
    return [
        {
            Finding(variant.origins[min(item["line"], len(variant.origins)) - 1], item["ruleId"], item["message"])
            for item in messages[name]
        }
        for name, variant in zip(names, variants, strict=True)
    ]


def _format_config(node_modules: Path) -> str:
    defined = [
        *HOST_GLOBALS,
        *C_EXPORTS,
        *WRAPPER_VARIABLES,
        *SKELETON_NAMES,
        *CONSTANTS,
        *ENTRY_POINTS,
        *PROGRAM_CONSTANT_NAMES,
    ]
    # HEAP_VIEWS expands to a chain of assignment targets.
    global_names = dict.fromkeys(defined, "readonly") | {"HEAP_VIEWS": "writable"}
    config = {
        "languageOptions": {"ecmaVersion": 5, "sourceType": "script", "globals": global_names},
        # ES5 requires a binding in every `catch` clause.
        "rules": {"no-unused-vars": ["error", {"caughtErrors": "none"}]},
    }
    recommended = f"require({json.dumps(str(node_modules / '@eslint' / 'js'))}).configs.recommended"
    return f"module.exports = [{recommended}, {json.dumps(config)}];\n"
