"""Reading and changing source text."""
