"""Build real projects, unpatched, with CC=ll2js-cc, and run their own tests in Node.

    python -m suites builds [PROJECT...]

Needs make, cmake, ninja, autoconf, automake, libtool, tclsh and a native C compiler. Each project's tree and log are
left in `.cache/builds`.
"""

import argparse
import contextlib
import json
import os
import re
import shutil
import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path

from devkit import debian, engines, process
from devkit.cache import CACHE
from devkit.compilers import SCRIPTS
from ll2js.sysroot.toolchain import CMAKE_FILE
from suites import threaded_projects
from suites.draco import check_draco
from suites.libheif import check_libheif

TOOLS = {"CC": "ll2js-cc", "CXX": "ll2js-c++", "AR": "ll2js-ar", "RANLIB": "ll2js-ranlib", "NM": "ll2js-nm"}
JOBS = f"-j{os.process_cpu_count()}"

EXPECTED_FAILURES = {
    "doctest": {
        f"executable_dll_and_plugin{reporter}": "its dlopen needs links with --main-module and --side-module"
        for reporter in ("", "_xml", "_junit")
    }
}
"""For each project, the tests that cannot pass and why."""

LUA_SCRIPT = """
local words = {}
for word in ("the quick brown fox"):gmatch("%a+") do words[#words + 1] = word:upper() end
table.sort(words)
local numbers = coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i << 40) end end)
print(table.concat(words, ","), numbers(), numbers(), pcall(error, "thrown"))
print(("%.14g %5.2f %q"):format(math.pi ^ 10, 2 / 3, math.mininteger), os.date("!%F", 86400 * 365), utf8.len("Zoë"))
local file = assert(io.tmpfile())
file:write(string.pack("<i8d", -2, 0.1)):seek("set")
print(string.unpack("<i8d", file:read("a")))
local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end
print(depth(150000), select(2, load("x = = 1")))
os.exit(7)
"""

SQL_SCRIPT = """
CREATE TABLE squares(n INTEGER PRIMARY KEY, square, label);
WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 5000)
INSERT INTO squares SELECT n, n * n, printf('%.2f', n / 3.0) FROM counter;
CREATE INDEX by_label ON squares(label);
PRAGMA journal_mode = WAL;
DELETE FROM squares WHERE n % 2;
VACUUM;
"""


class Project:
    """A fresh copy of a source package."""

    def __init__(self, package: str) -> None:
        self.package = package
        self.directory = CACHE / "builds" / package
        self.environment = TOOLS | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
        self._log = CACHE / "builds" / f"{package}.log"
        shutil.rmtree(self.directory, ignore_errors=True)
        shutil.copytree(debian.fetch_source(package), self.directory, symlinks=True)
        self._log.write_bytes(b"")

    def run(self, *command: str | Path, stdin: str = "", may_fail: bool = False) -> process.ProcessResult:
        result = process.run(command, stdin=stdin.encode(), cwd=self.directory, env=self.environment, timeout=3600)
        with self._log.open("ab") as log:
            log.write(result.stdout + result.stderr)
        self.require(may_fail or not result.status, f"`{' '.join(map(str, command))}` failed")
        return result

    def require(self, condition: object, message: str) -> None:
        if not condition:
            raise process.CommandError(f"{message}; see {self._log}")

    def validate_programs(self) -> None:
        """Require that SpiderMonkey accepts the asm.js of every executable that the build linked."""
        for path in sorted(self.directory.rglob("*")):
            if path.is_file() and os.access(path, os.X_OK):
                asm_error = engines.find_asm_error(path.read_text("utf-8", errors="replace"))
                self.require(asm_error is None, f"{path}: {asm_error}")

    def check_test_results(self, results: dict[str, bool]) -> str:
        """Require that exactly the tests in `EXPECTED_FAILURES` are false in `results`, and return a summary."""
        expected_failures = EXPECTED_FAILURES.get(self.package, {})
        unexpected = [name for name, passed in results.items() if passed == (name in expected_failures)]
        self.require(results and not unexpected, f"unexpected results: {', '.join(unexpected) or 'no test ran'}")
        reasons = (f"\n  {name} cannot pass: {reason}" for name, reason in expected_failures.items())
        return f"{sum(results.values())} of {len(results)} tests pass{''.join(reasons)}"


def check_zlib(project: Project) -> str:
    project.run("./configure")
    text = project.run("make", JOBS, "test").text
    return project.check_test_results(
        {name: verdict == "OK" for name, verdict in re.findall(r"\*\*\* (.*) test (\w+) \*\*\*", text)}
    )


def check_lua(project: Project) -> str:
    project.run("make", JOBS, "posix", "CC=cc")
    expected = project.run("src/lua", "-", stdin=LUA_SCRIPT, may_fail=True)
    project.run("make", "clean")
    project.run("make", JOBS, "posix", "CC=ll2js-cc", "AR=ll2js-ar rcu", "RANLIB=ll2js-ranlib")
    project.run("make", "test")
    (project.directory / "script.lua").write_text(LUA_SCRIPT, encoding="utf-8")
    project.require(project.run("src/lua", "-", stdin=LUA_SCRIPT, may_fail=True) == expected, "lua differs from native")
    project.run("src/luac", "-p", "script.lua")
    return "`make test` passes, and a script prints what it does natively"


def check_sqlite(project: Project) -> str:
    # The configure script searches /usr/include for readline, regardless of the compiler's include path.
    project.run("./configure", "--disable-tcl", "--disable-readline", "BUILD_CC=cc")
    project.run("make", JOBS, "sqlite3", "BCC=cc")
    project.run("./sqlite3", "-bail", "squares.db", stdin=SQL_SCRIPT)
    with contextlib.closing(sqlite3.connect(project.directory / "squares.db")) as native:
        integrity = native.execute("PRAGMA integrity_check").fetchall()
        total = native.execute("SELECT sum(square) FROM squares").fetchall()
    project.require(
        (integrity, total) == ([("ok",)], [(sum(n * n for n in range(2, 5001, 2)),)]), "the database is wrong"
    )
    return "native SQLite reads the database that the shell wrote"


def check_libsodium(project: Project) -> str:
    project.run("autoreconf", "--install")
    project.run("./configure")
    text = project.run("make", JOBS, "-k", "check", may_fail=True).text
    return project.check_test_results(
        {name: verdict == "PASS" for verdict, name in re.findall(r"(?m)^(PASS|FAIL): (\w+)", text)}
    )


def check_cmake_project(project: Project) -> str:
    # doctest builds with -Werror, which fails on warnings that clang added after its release.
    project.run("cmake", "-B", "build", "--toolchain", CMAKE_FILE, "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS=-w")
    project.run("cmake", "--build", "build", JOBS, "--", "-k", may_fail=True)
    text = project.run("ctest", "--test-dir", "build", JOBS, "--output-on-failure", may_fail=True).text
    lines = re.findall(r"(?m)^ *\d+/\d+ Test +#\d+: (\S+) (.*)", text)
    return project.check_test_results({name: " Passed " in verdict for name, verdict in lines})


def check_meson_project(project: Project) -> str:
    meson = (sys.executable, "-m", "mesonbuild.mesonmain")
    project.run(*meson, "setup", "build", "--buildtype=release", "-Ddocs=false")
    project.run(*meson, "compile", "-C", "build", JOBS)
    project.run(*meson, "test", "-C", "build", "--timeout-multiplier=0", may_fail=True)
    log = (project.directory / "build/meson-logs/testlog.json").read_text(encoding="utf-8")
    tests = map(json.loads, log.splitlines())
    return project.check_test_results({test["name"]: test["result"] == "OK" for test in tests})


PROJECTS: dict[str, Callable[[Project], str]] = {
    "zlib": check_zlib,
    "lua5.4": check_lua,
    "sqlite3": check_sqlite,
    "libsodium": check_libsodium,
    "cjson": check_cmake_project,
    "doctest": check_cmake_project,
    "fribidi": check_meson_project,
    "draco": check_draco,
    "libheif": check_libheif,
    "libzstd": threaded_projects.check_zstd,
    "xz-utils": threaded_projects.check_xz,
    "readerwriterqueue": threaded_projects.check_readerwriterqueue,
}
"""By the name of Debian's source package."""


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m suites builds", description=__doc__)
    parser.add_argument("projects", nargs="*", metavar="PROJECT", help=f"some of: {', '.join(PROJECTS)}")
    names = parser.parse_args(argv).projects
    if unknown := set(names) - set(PROJECTS):
        parser.error(f"no such project: {', '.join(sorted(unknown))}")
    failed = False
    for name in names or PROJECTS:
        try:
            project = Project(name)
            summary = PROJECTS[name](project)
            project.validate_programs()
            print(f"{name}: {summary}", flush=True)
        except process.CommandError as error:
            failed = True
            print(f"{name}: FAILED: {error}", flush=True)
    return int(failed)
