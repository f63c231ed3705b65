"""Makes the README's picture again: two pages of `symgame notes gunfight`, side by side.

Run `python docs/make_picture.py`. It needs pdflatex, and pdftoppm from Poppler.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps  # Pillow comes with matplotlib

TARGET = Path(__file__).parent / "images" / "gunfight.png"


def pages(folder: str) -> list[Image.Image]:
    subprocess.run([sys.executable, "-m", "symgame", "notes", "gunfight", "-o", "notes.pdf"], cwd=folder, check=True)
    subprocess.run(["pdftoppm", "-r", "110", "-png", "notes.pdf", "page"], cwd=folder, check=True)
    return [ImageOps.expand(Image.open(path), 1, "silver") for path in sorted(Path(folder).glob("page-*.png"))]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        first, *_, last = pages(folder)
    sheet = Image.new("RGB", (first.width + 16 + last.width, first.height), "white")
    sheet.paste(first, (0, 0))
    sheet.paste(last, (first.width + 16, 0))
    sheet.quantize(64, Image.Quantize.FASTOCTREE).save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
