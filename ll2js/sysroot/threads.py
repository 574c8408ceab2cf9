"""The unit that takes precedence over the rest of the libraries in a program that can create a thread.

It has the sources of `c/threads`, and compiles again those of the C library that differ with threads. Other programs
therefore contain no lock, no thread-local variable and no scheduler.
"""

import re
from pathlib import Path

from ll2js.sysroot import units
from ll2js.sysroot.cache import SourceIterator, Unit
from ll2js.sysroot.targets import Target
from ll2js.sysroot.toolchain import C_SOURCE_DIRECTORY

_THREAD_DIRECTORY = C_SOURCE_DIRECTORY / "threads"
_THREAD_DEPENDENCE = re.compile(rb"LL2JS_THREADS|PER_THREAD|FLOCK\(|wait_before_transfer")
"""A source that contains one of these is compiled again."""
_OTHER_SOURCES = (
    # Its defaults must precede the definitions that override them.
    "libc/signal_hooks",
    # Cancellation unwinds through these, so LLVM must not take them for `nounwind`.
    *"linux/clocks linux/select linux/signal_wait time/clock_nanosleep time/nanosleep unistd/read unistd/sleep".split(),
    *"unistd/usleep unistd/write thread/cnd_timedwait thread/cnd_wait thread/pthread_cond_wait".split(),
    *"thread/pthread_setcanceltype thread/thrd_exit thread/thrd_sleep".split(),
)


def create_thread_unit(target: Target) -> Unit:
    """Return the thread library for `target`."""
    system_unit, *other_units = units.get_c_units(target, False)

    def generate_sources(build_directory: Path) -> SourceIterator:
        # A symbol comes from the first member that defines it, and the scheduler has the defaults of optional hooks.
        for source in sorted(_THREAD_DIRECTORY.glob("*.c"), key=lambda path: (path.stem != "scheduler", path)):
            yield source, ()
        compiled_names: set[str] = set()
        for unit in (system_unit, *other_units[units.PROJECT_UNIT_COUNT - 1 :]):
            for source, flags in unit.generate_sources(build_directory):
                is_listed = f"{source.parent.name}/{source.stem}" in _OTHER_SOURCES
                if is_listed or _THREAD_DEPENDENCE.search((build_directory / source).read_bytes()):
                    if source.name not in compiled_names:
                        yield source, flags
                    compiled_names.add(source.name)

    flags = (f"-I{_THREAD_DIRECTORY / 'include'}", *system_unit.flags, "-DLL2JS_THREADS", "-fexceptions")
    configuration = repr((system_unit.configuration, _THREAD_DEPENDENCE, _OTHER_SOURCES))
    return Unit("the thread library", flags, (*system_unit.inputs, _THREAD_DIRECTORY), configuration, generate_sources)
