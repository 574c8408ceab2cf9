"""Select the parts of the runtime's file system that a build names."""

from collections.abc import Collection

from ll2js.linker.runtime_library import get_symbol_index
from ll2js.options import Options
from ll2js.options.table import get_list_setting

PATH_TEMPLATES = ("path_syscalls", "directories")
"""The templates whose system calls need a file system."""
_OPTIONAL_TYPES = ("NODEFS", "IDBFS", "WORKERFS", "PROXYFS")
_INTERFACE_NAMES = frozenset(
    """FS MEMFS FS_createPath FS_createDataFile FS_createPreloadedFile FS_preloadFile FS_createLazyFile FS_createDevice
    FS_readFile FS_writeFile FS_mkdir FS_mkdirTree FS_unlink""".split()
).union(_OPTIONAL_TYPES)
FILE_SYSTEM_NAMES = _INTERFACE_NAMES | {"PATH", "PATH_FS", "ERRNO_CODES", "fs"}
"""The file system's names that users' JavaScript can use."""


def is_disabled_call(options: Options, name: str) -> bool:
    """Whether `options` have `-sFILESYSTEM=0`, and the runtime's declaration `name` needs a file system."""
    is_disabled = options.emscripten.get("FILESYSTEM") == 0 and not options.emscripten["FORCE_FILESYSTEM"]
    return is_disabled and name != "__ll2js_umask" and get_symbol_index()[name][0] in PATH_TEMPLATES


def select_file_features(options: Options, external_names: Collection[str], *, has_path_calls: bool) -> dict[str, bool]:
    """The file system's features for a build with `options`, whose JavaScript references `external_names`.

    `has_path_calls` is true if the program imports a system call that takes a path.
    """
    settings = options.emscripten
    has_interface = not _INTERFACE_NAMES.isdisjoint(external_names) or any(
        settings.get(name) for name in ("FORCE_FILESYSTEM", "FS_DEBUG")
    )
    # Under Emscripten, code can test `typeof NODEFS` to learn whether the build has asked for the type.
    type_names = get_list_setting(options, "EXPORTED_RUNTIME_METHODS") if settings else external_names
    libraries = get_list_setting(options, "JS_LIBRARIES")
    has_embedded_files, has_package = bool(options.embed), bool(settings.get("PRELOAD_FILES"))
    return {
        "FILES": has_path_calls or has_interface or has_embedded_files or has_package or "PATH_FS" in external_names,
        "FS_API": has_interface,
        "EMBED": has_embedded_files,
        "PRELOAD": has_package,
        **{name: has_interface and (name in type_names or name.lower() in libraries) for name in _OPTIONAL_TYPES},
    }
