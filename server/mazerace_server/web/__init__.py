"""The aiohttp shell: sockets, timers and limits around the rooms."""
