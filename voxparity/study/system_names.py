"""Names systems that the user did not name."""

from collections import Counter
from pathlib import Path


def name_systems(paths: list[Path]) -> list[str]:
    """Name each system after its file, adding folders and then extensions until the names differ."""
    stems = [Path(path.name.removesuffix(".gz")).stem if not path.is_dir() else path.name for path in paths]
    names = stems
    for depth in range(max((len(path.parents) for path in paths), default=0)):
        uses = Counter(names)
        names = [
            name if uses[name] == 1 else "/".join([*path.parts[-2 - depth : -1], stem])
            for name, path, stem in zip(names, paths, stems, strict=True)
        ]
    uses = Counter(names)
    return [name if uses[name] == 1 else path.name for name, path in zip(names, paths, strict=True)]
