"""Design mode: pick an element, and change it without a model."""
