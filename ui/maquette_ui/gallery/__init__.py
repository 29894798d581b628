"""A folder of apps, watched in place."""
