"""Feed mutated IR to the parser. Each text must give a module or an `Error`: no other exception, and no hang.

What parses is also verified, and what verifies is upgraded and printed. With --translate, each mutant goes
through the whole translator instead, LLVM included.
"""

import argparse
import random
import re
import signal
import traceback
from collections import Counter
from collections.abc import Callable, Iterator

import ll2js
from devkit.cache import CACHE, ROOT
from ll2js.analysis.verifier import VerifierError, verify_function
from ll2js.frontend.upgrade import upgrade_module
from ll2js.ir.printer import print_module
from ll2js.parse import parse_module

_CORPUS_GLOBS = ("tests/frontend/dialects/*.ll", "samples/*.ll")
_MAX_CORPUS_FILE_BYTES = 8000
_TIMEOUT_SECONDS = 20
_TOKEN = re.compile(r'"[^"\n]*"|[-\w.$%@!#]+|\s+|.')
_UNUSUAL_TOKENS = (
    *'( ) [ ] { } < > * , = " ! % @ # $ : ; ... \\ -1 0 x void label metadata ptr token opaque type c to'.split(),
    *"i0 i1 i65536 i99999999999 0x 0xK 1e 1.e9999 nan( u0x addrspace(1) align undef zeroinitializer".split(),
    *(
        "9" * 5000,
        "[" * 300,
        "{ " * 300,
        "4294967296",
        "%99999999999999999999999",
        "\0",
        "é",
        "²",
        "%²",
        "\r",
        "\udcff",
    ),
)


def _read_corpus() -> list[str]:
    paths = sorted(path for pattern in _CORPUS_GLOBS for path in ROOT.glob(pattern))
    return [path.read_text() for path in paths if path.stat().st_size <= _MAX_CORPUS_FILE_BYTES]


def generate_mutants(count: int, seed: int) -> Iterator[str]:
    """Yield `count` mutated corpus files, determined by `seed`."""
    rng = random.Random(seed)
    originals = [_TOKEN.findall(text) for text in _read_corpus()]
    tokens_by_kind: dict[str, list[str]] = {}
    for token in sorted({token for tokens in originals for token in tokens}):
        tokens_by_kind.setdefault(_classify_token(token), []).append(token)
    for _ in range(count):
        tokens = list(rng.choice(originals))
        for _ in range(rng.choice((1, 1, 1, 2, 4))):
            _mutate_tokens(tokens, rng, tokens_by_kind)
        yield "".join(tokens)


def _classify_token(token: str) -> str:
    if re.fullmatch(r"i\d+|ptr|float|double|half|void", token):
        return "type"
    return "number" if token[:1].isdigit() else "word" if token[:1].isalpha() else token[:1]


def _mutate_tokens(tokens: list[str], rng: random.Random, tokens_by_kind: dict[str, list[str]]) -> None:
    position = rng.choice([index for index, token in enumerate(tokens) if not token.isspace()] or [0])
    token, copy_start = "".join(tokens[position : position + 1]), rng.randrange(len(tokens) + 1)
    match rng.randrange(10):
        case 0:
            del tokens[position : position + rng.choice((1, 1, 3, 20))]
        case 1:
            tokens[position:position] = [rng.choice(_UNUSUAL_TOKENS), " "]
        case 2:
            tokens[position : position + 1] = [rng.choice(_UNUSUAL_TOKENS)]
        case 3:
            tokens[position:position] = tokens[copy_start : copy_start + rng.randrange(1, 30)]
        case 4:
            tokens[position:] = [token[: rng.randrange(len(token) + 1)]]
        case 5:
            offset = rng.randrange(len(token) + 1)
            tokens[position : position + 1] = [token[:offset] + chr(rng.randrange(32, 127)) + token[offset + 1 :]]
        case _:  # A token of the same kind usually parses, and so exercises the semantic checks.
            tokens[position : position + 1] = [rng.choice(tokens_by_kind.get(_classify_token(token), _UNUSUAL_TOKENS))]


def check_text(text: str) -> str:
    """Parse, verify, upgrade and print `text`. Return `accepted`, or the code of its error."""
    try:
        module = parse_module(text, "mutant.ll", locate=len(text) % 4 == 0)
        for function in module.get_definitions():
            verify_function(function)
    except ll2js.Error as error:
        assert error.line and error.column and str(error)
        return error.code
    except VerifierError:
        return "invalid"
    upgrade_module(module, (), keep_locations=True)
    print_module(module)
    return "accepted"


def translate_mutant(text: str) -> str:
    """Translate `text`. Return `accepted`, or the code of its error."""
    try:
        ll2js.translate([ll2js.Source("mutant.ll", text)], verify=True, optimize="02"[len(text) % 2])
    except ll2js.Error as error:
        return error.code
    return "accepted"


def _raise_timeout(*_: object) -> None:
    raise RuntimeError(f"timed out after {_TIMEOUT_SECONDS} s")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m suites fuzz", description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--translate", action="store_true", help="translate the mutants that our parser accepts")
    args = parser.parse_args(argv)
    steps: list[Callable[[str], str]] = [check_text, translate_mutant] if args.translate else [check_text]
    signal.signal(signal.SIGALRM, _raise_timeout)
    result_counts: Counter[str] = Counter()
    crash_locations: set[tuple[str, int | None]] = set()
    for mutant_index, text in enumerate(generate_mutants(args.count, args.seed)):
        signal.alarm(_TIMEOUT_SECONDS)
        try:
            result_counts[next((result for step in steps if (result := step(text)) != "accepted"), "accepted")] += 1
        except Exception as error:
            result_counts["FAILED"] += 1
            frame = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
            if (frame.filename, frame.lineno) not in crash_locations:
                crash_locations.add((frame.filename, frame.lineno))
                path = CACHE / "suites" / "fuzz" / f"{args.seed}-{mutant_index}.ll"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode("utf-8", "surrogateescape"))
                print(f"{path}: {error!r:.300} at {frame.filename}:{frame.lineno}")
        finally:
            signal.alarm(0)
    print(f"{args.count:,} mutants: " + ", ".join(f"{count:,} {name}" for name, count in result_counts.most_common()))
    return 1 if result_counts["FAILED"] else 0
