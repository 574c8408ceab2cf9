"""The macro stage, and the analyses of expanded JavaScript: scopes, free names and minification.

Importing jinja2 and the parsers is slow, so this package imports each only on first use.
"""

lazy from ll2js.preprocess.directives import Expansion, expand_macros

__all__ = ["Expansion", "expand_macros"]
