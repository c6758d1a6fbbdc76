"""The forms that we write, and what a file's extension says about its form."""

from pathlib import PurePath
from typing import Literal, get_args

from mazerace.grid import MazeError

Format = Literal["text", "x", "zero", "json", "png", "svg", "pdf"]
FORMATS: tuple[Format, ...] = get_args(Format)

_OURS: dict[str, Format] = {"json": "json", "png": "png", "svg": "svg", "pdf": "pdf"}
# Python's `mimetypes` would do, but its answers depend on what the machine has installed.
_NOT_WRITTEN = """
    ai apng avif bmp dxf emf eps gif heic heif ico jfif jp2 jpeg jpg jxl pbm pgm pnm ppm ps psd
    svgz tga tif tiff webp wmf xcf
    doc docx epub htm html ipynb odg odp odt pages ppt pptx rtf tex xhtml xps
    csv numbers ods parquet tsv xls xlsb xlsm xlsx
    accdb db db3 mdb sql sqlite sqlite3
    geojson h5 json5 jsonl map mat ndjson npy npz pickle pkl toml xml yaml yml
    7z bz2 gz rar tar tgz xz zip zst
    avi mkv mov mp3 mp4 ogg wav webm
""".split()  # noqa: SIM905


def format_for(path: PurePath, chosen: Format | None = None, *, has_pieces: bool = False) -> Format:
    """The chosen form, or else the extension's. Refuses a name that promises another format.

    A name that says nothing gets text, or JSON for a maze with pieces that text can't hold.
    """
    extension = path.suffix.lower().removeprefix(".")
    if extension in _NOT_WRITTEN:
        raise MazeError(f"Can't write {path.suffix} files: use .txt, .json, .png, .svg or .pdf.")
    return chosen or _OURS.get(extension, "json" if has_pieces and extension != "txt" else "text")


def extension_for(form: Format) -> str:
    return f".{form}" if form in _OURS else ".txt"


def checked_format(name: str) -> Format:
    if name not in FORMATS:
        raise MazeError(f"The format must be one of {', '.join(FORMATS)}.")
    return name
