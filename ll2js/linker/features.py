"""Select the features that the runtime's templates test with `#if`, from what a program uses."""

from collections.abc import Collection

from ll2js import abi
from ll2js.analysis.heap_growth import has_growing_heap
from ll2js.linker import embind
from ll2js.linker.file_system import PATH_TEMPLATES, select_file_features
from ll2js.linker.host import Host
from ll2js.linker.runtime_library import RUNTIME_FILES, find_tested_features, get_symbol_index

_DESCRIPTOR_TEMPLATES = "descriptors descriptor_io descriptor_control file_status pipes locks polling mappings".split()


def select_features(
    host: Host, program: abi.Program, external_names: Collection[str], *, has_user_code: bool
) -> dict[str, bool]:
    """The value of each feature for `program`, whose imports `host` provides.

    `external_names` are the names that user JavaScript references and does not declare. `has_user_code` is true if
    the program imports any user JavaScript.
    """
    options = host.options
    exports = {symbol.name for symbol in program.exports}
    runtime_symbols = {name for symbol in program.imports if (name := host.find_runtime_symbol(symbol.name))}
    templates = {get_symbol_index()[name][0] for name in runtime_symbols}
    has_path_calls = not templates.isdisjoint(PATH_TEMPLATES)
    file_features = select_file_features(options, external_names, has_path_calls=has_path_calls)
    has_files = file_features["FILES"]
    has_descriptors = has_files or not templates.isdisjoint(_DESCRIPTOR_TEMPLATES)
    has_main = "__ll2js_main" in exports
    has_signals = "__ll2js_take_signals" in runtime_symbols
    settings = options.emscripten
    has_user_scope = bool(settings or options.pre_js or options.post_js)
    has_user_code = has_user_code or has_user_scope or program.bindings is not None or "console" in templates
    is_library = bool(host.user_exports or settings) or not has_main or embind.has_registrations(runtime_symbols)
    tested_features = {name for file in RUNTIME_FILES for name in find_tested_features(file)}
    return {
        **{
            name: bool(settings.get(name.removeprefix("SETTING_")))
            for name in tested_features
            if name.startswith("SETTING_")
        },
        **embind.select_features(options, program),
        "EMSCRIPTEN": bool(settings),
        "USER_SCOPE": has_user_scope,
        "SHARED_PRINTERS": bool(settings) and ("out" in external_names or "err" in external_names),
        "PROGRAM": has_main,
        "LIBRARY": is_library,
        "USER_CODE": has_user_code,
        "HEAP_IS_EXPOSED": is_library or has_user_code or options.main_module,
        "ES_MODULE": options.output.endswith(".mjs"),
        "DEBUG": options.debug,
        "GROWTH": has_growing_heap(options),
        # Such a program needs a larger stack than Node's, or a worker thread so that the main one receives signals.
        "RECURSIVE": not settings and (program.recursive or options.main_module or (has_signals and has_main)),
        "SIGNALS": has_signals,
        "MAPPINGS": not runtime_symbols.isdisjoint(("__ll2js_map_shared", "__ll2js_lock_memory")),
        "ASYNC": "__ll2js_resume" in exports,
        "THREADS": "__ll2js_start_thread" in exports,
        "ESCAPES": "__ll2js_escape" in runtime_symbols or options.main_module,
        "CXX_EXCEPTIONS": "__ll2js_cxx_catch" in exports,
        "ASMJS": options.target == "asmjs",
        "DYNAMIC": options.main_module,
        "STREAMS": has_descriptors or "streams" in templates,
        "DESCRIPTORS": has_descriptors,
        **file_features,
        "HEAP": "__ll2js_sbrk" in runtime_symbols,
        "ARGUMENTS": "__wasi_args_get" in runtime_symbols,
        "ENVIRONMENT": not runtime_symbols.isdisjoint(("__wasi_args_get", "__wasi_environ_get")),
        "RANDOM": has_files or "__wasi_random_get" in runtime_symbols,
        **{
            name.upper(): options.main_module or ("Math", name) in program.stdlib
            for name in ("imul", "fround", "clz32")
        },
    }
