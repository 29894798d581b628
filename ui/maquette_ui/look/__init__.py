"""Tokens, the style sheet, and the small widgets that every screen uses."""
