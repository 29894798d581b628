"""The built-in model: choosing, downloading and running it."""
