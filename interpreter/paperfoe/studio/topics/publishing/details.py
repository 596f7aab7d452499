"""What `pack.yaml` tells players. It is read alone, since the rules may have mistakes."""

from contextlib import suppress
from typing import Literal, TypedDict

from paperfoe.files.manifest import MANIFEST, read_manifest
from paperfoe.files.manifest_editing import next_version, with_value
from paperfoe.files.text import source_of
from paperfoe.problems import Error
from paperfoe.studio.desk import Desk
from paperfoe.studio.service import offered

Key = Literal["title", "description", "version", "authors", "license", "name"]


class Details(TypedDict):
    """`authors` has commas between them. `published` is the version that was last published."""

    title: str
    description: str
    version: str
    authors: str
    license: str
    name: str
    next_version: str
    published: str | None


@offered
def details(desk: Desk, manifest: str, published: str | None) -> Details:
    """Both are the text of a `pack.yaml`."""
    now, earlier = read_manifest(source_of(manifest, MANIFEST)), None
    with suppress(Error):
        earlier = read_manifest(source_of(published or "", MANIFEST)).version
    return Details(
        title=now.title,
        description=now.description,
        version=now.version,
        authors=", ".join(now.authors),
        license=now.license,
        name=now.name,
        next_version=next_version(now.version),
        published=earlier,
    )


@offered
def with_detail(desk: Desk, manifest: str, key: Key, value: str) -> str:
    return with_value(source_of(manifest, MANIFEST), key, value.split(",") if key == "authors" else value)
