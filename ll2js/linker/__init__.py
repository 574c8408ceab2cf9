"""Link a translated module with the JavaScript runtime and the user's JavaScript."""

from ll2js.linker.declarations import get_declarations_path
from ll2js.linker.host import Host
from ll2js.linker.output import link_output

__all__ = ["Host", "get_declarations_path", "link_output"]
