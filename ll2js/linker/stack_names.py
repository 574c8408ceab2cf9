"""The table with which a `-g` build demangles the stack trace of a trap."""

from ll2js import abi
from ll2js.demangling import demangle_name
from ll2js.emit.name_table import generate_readable_names
from ll2js.linker import literals


def format_demangled_names(program: abi.Program) -> str:
    """An object literal with the demangled name of each function of `program` that has one, by its JavaScript name."""
    javascript_names = generate_readable_names("_", program.sizes)
    properties = (
        f"{javascript_name}:{literals.format_string(demangled)}"
        for name, javascript_name in zip(program.sizes, javascript_names, strict=True)
        if (demangled := demangle_name(name)) != name
    )
    return f"{{{','.join(properties)}}}"
