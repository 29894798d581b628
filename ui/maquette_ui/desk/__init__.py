"""Draws the workspace. Nothing here decides anything: it sends events, and shows the state."""
