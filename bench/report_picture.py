"""Remakes docs/report.png from the demo's fictional data: `python -m bench.report_picture`."""

import io
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from tests.support.browser import browser_page

PICTURE = Path(__file__).parents[1] / "docs" / "report.png"
FIGURES = ("#headlines-rates", "#benchmark-1-lean")
SCALE = 1.5
GAP = 24


def screenshots(report: Path) -> tuple[Image.Image, Image.Image]:
    """The findings on a wide screen, and two of the figures on a phone."""
    with browser_page(device_scale_factor=SCALE) as page:
        page.goto(report.as_uri())
        page.set_viewport_size({"width": 1080, "height": 800})
        findings = page.locator("#findings").bounding_box()
        top = {"x": 0, "y": 0, "width": 1080, "height": findings["y"] + findings["height"]}
        wide = Image.open(io.BytesIO(page.screenshot(clip=top, full_page=True)))
        page.set_viewport_size({"width": 390, "height": 800})
        page.reload()
        figures = [Image.open(io.BytesIO(page.locator(each).screenshot())) for each in FIGURES]
    phone = Image.new("RGB", (figures[0].width, sum(each.height for each in figures)))
    phone.paste(figures[0])
    phone.paste(figures[1], (0, figures[0].height))
    phone = ImageOps.expand(phone, (GAP, 0), "white")
    return wide, ImageOps.contain(phone, wide.size, Image.Resampling.LANCZOS)


def make_picture(report: Path) -> None:
    wide, phone = screenshots(report)
    size = (wide.width + phone.width + 3 * GAP, wide.height + 2 * GAP)
    picture = Image.new("RGB", size, "#e6e4df")
    picture.paste(wide, (GAP, GAP))
    picture.paste(phone, (wide.width + 2 * GAP, GAP))
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(PICTURE, optimize=True)
    print(f"{PICTURE}: {PICTURE.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "slant", "demo"], cwd=folder, check=True)
        make_picture(Path(folder, "slant-demo", "report.html"))
