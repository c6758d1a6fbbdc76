"""Reaching a server: its address, its HTTP API and a room's websocket."""
