"""Reads TSX and JSON as syntax trees. Only esbuild says what is valid."""
