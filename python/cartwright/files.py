"""Results in memory: sets of files, and single ones that show in a notebook."""

import base64
import html
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ._native import Handle, StrPath, call, checked, copy, encode


@dataclass(frozen=True)
class Media:
    """A picture, a video, a sound or a web page. A notebook shows it."""

    data: bytes = field(repr=False)
    type: str
    """Such as "image/png"."""

    def open(self) -> io.BytesIO:
        """As a file, for `PIL.Image.open` or `matplotlib.pyplot.imread`."""
        return io.BytesIO(self.data)

    def url(self) -> str:
        """A data URL, for a page of your own."""
        return f"data:{self.type};base64,{base64.b64encode(self.data).decode()}"

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Without `force`, raises FileExistsError rather than replace a file."""
        with Path(path).open("wb" if force else "xb") as file:
            file.write(self.data)

    def _repr_png_(self) -> bytes | None:
        return self.data if self.type == "image/png" else None

    def _repr_html_(self) -> str | None:
        if self.type == "image/png":
            return None
        if self.type == "text/html":
            # Without the base, a link within the page would load the notebook into the frame.
            page = html.escape('<base href="about:srcdoc">' + self.data.decode())
            return f'<iframe srcdoc="{page}" style="width: 100%; height: 720px; border: 0"></iframe>'
        source, kind = self.url(), self.type.split("/")[0]
        return f'<img src="{source}">' if kind == "image" else f'<{kind} controls src="{source}"></{kind}>'


class Files(Mapping[str, bytes]):
    """The files of one result, by their paths."""

    def __init__(self, pointer: int) -> None:
        self._handle = Handle(pointer, "cw_files_free")

    def __len__(self) -> int:
        return int(call("cw_files_count", self._handle))

    def __iter__(self) -> Iterator[str]:
        return (call("cw_files_path", self._handle, index).decode() for index in range(len(self)))

    def __getitem__(self, path: str) -> bytes:
        found = call("cw_files_find", self._handle, encode(path))
        if not found:
            raise KeyError(path)
        return copy(found.contents)

    def save(self, folder: StrPath, *, force: bool = False) -> None:
        """Without `force`, refuses a folder that holds something else or has been edited."""
        checked("cw_files_write", self._handle, encode(folder), force)
