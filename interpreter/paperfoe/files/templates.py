"""Fills in the package's own HTML templates."""

from pathlib import Path


def filled_in(template: Path, **values: object) -> str:
    """Every value is escaped, so that an author's text stays text."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(template.parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template(template.name).render(values)
