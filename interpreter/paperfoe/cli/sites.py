"""What `site` and `studio -o` do with their files."""

from pathlib import Path

from paperfoe.cli.output import tell
from paperfoe.problems.english import counted
from paperfoe.web.site import write_site


def write_and_tell(output: Path, files: dict[str, bytes]) -> None:
    write_site(output, files)
    size = sum(map(len, files.values())) / 1e6
    tell(f"Wrote {output}: {counted(len(files), 'file')}, {size:.1f} MB. Put the folder on any static host.")
    tell(f'To try it here: python3 -m http.server --bind 127.0.0.1 --directory "{output}"')
