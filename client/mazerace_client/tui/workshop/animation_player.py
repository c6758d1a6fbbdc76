"""Playing an animation on the canvas, under a student's control."""

from time import monotonic

from rich.text import Text

from mazerace_client.tui.palette import BOLD, FAINT
from mazerace_client.tui.widgets.text_box import TextBox
from mazerace_client.tui.workshop.animations import Animation
from mazerace_client.tui.workshop.canvas import Canvas

_SLOWEST, _FASTEST = 1 / 64, 64


class AnimationPlayer(TextBox):
    """Advances the canvas's animation, and shows a line that explains each step."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._is_paused = False
        self._speed = 1.0
        self._last_frame_at = 0.0
        self.display = False

    def on_mount(self) -> None:
        self._frames = self.set_interval(1 / 30, self._frame, pause=True)

    def play(self, animation: Animation | None) -> None:
        self._canvas.playing = animation
        self._is_paused, self._last_frame_at = False, monotonic()
        self._frames.resume()
        self._draw()

    def toggle_pause(self) -> None:
        self._is_paused = not self._is_paused
        self._draw()

    def step(self, steps: int) -> None:
        if animation := self._canvas.playing:
            self._is_paused = True
            animation.seek(animation.reached + steps)
            self._draw()

    def change_speed(self, factor: float) -> None:
        self._speed = min(max(self._speed * factor, _SLOWEST), _FASTEST)
        self._draw()

    def heading(self, animation: Animation) -> Text:
        state = "paused" if self._is_paused else f"speed {self._speed:g}×"
        progress = f"   {animation.reached}/{animation.length}   {state}"
        return Text.assemble((f" {animation.title}", BOLD), (progress, FAINT))

    def _frame(self) -> None:
        before, self._last_frame_at = self._last_frame_at, monotonic()
        if (animation := self._canvas.playing) is None:
            self._frames.pause()
        elif self._is_paused or (animation.keeps_last_frame and animation.is_over):
            return
        elif not animation.is_over:
            animation.advance((self._last_frame_at - before) * self._speed)
        else:
            self._canvas.playing = None
        self._draw()

    def _draw(self) -> None:
        animation = self._canvas.playing
        if self.display != bool(animation):
            self.display = bool(animation)
            self.screen.refresh_bindings()
        self.show(Text(f" {animation.explanation()}" if animation else ""))
        self._canvas.refresh()
        self._canvas.post_message(Canvas.Changed())
