"""A program that turns the SVG on its input into a PNG: painter.py SIDE CPU_SECONDS"""

import signal
import sys

from resvg_py import svg_to_bytes

if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, float(sys.argv[2]))
    svg, side = sys.stdin.buffer.read().decode(), int(sys.argv[1])
    # Without fonts no text is painted, and so every machine reads the same maze.
    png = svg_to_bytes(svg, width=side, height=side, dpi=96, skip_system_fonts=True)
    sys.stdout.buffer.write(png)
