"""A finger on a Chromium page."""

import asyncio

_STEPS = 6


async def drag(page, point, across=0, down=0, rest_seconds=0.0):
    device = await page.context.new_cdp_session(page)
    path = [
        {"x": point["x"] + across * step / _STEPS, "y": point["y"] + down * step / _STEPS}
        for step in range(_STEPS + 1)
    ]
    await device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": path[:1]})
    await asyncio.sleep(rest_seconds)
    for place in path[1:]:
        await device.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [place]})
    await device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
