"""Render HTML templates. Every value is escaped, and the pages contain no script."""

lazy import jinja2


def render_template(template: str, **values: object) -> str:
    """Render the file `template` of `templates/` with the variables `values`."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("ll2js.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    # A symbol's name may contain bytes that are not UTF-8.
    return environment.get_template(template).render(values).encode(errors="backslashreplace").decode()
