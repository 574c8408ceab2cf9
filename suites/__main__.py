"""`python -m suites` runs every suite, `python -m suites A B` those two; `python -m suites A -h` explains one."""

import importlib
import itertools
import pkgutil
import sys

import suites


def main(argv: list[str]) -> int:
    modules = (
        importlib.import_module(f"suites.{module_info.name}")
        for module_info in pkgutil.iter_modules(suites.__path__)
        if not module_info.name.startswith("_")
    )
    suite_modules = {module.__name__.removeprefix("suites."): module for module in modules if hasattr(module, "main")}
    names = list(itertools.takewhile(suite_modules.__contains__, argv))
    if argv and not names:
        print(f"{__doc__}\nThe suites: {', '.join(suite_modules)}", file=sys.stderr)
        return 0 if argv[0] in ("-h", "--help") else 2
    failed = []
    for name in names or suite_modules:
        print(f"== {name}", flush=True)
        if suite_modules[name].main(argv[len(names) :]):
            failed.append(name)
    print(f"Failed: {', '.join(failed)}" if failed else "Every suite that ran passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
