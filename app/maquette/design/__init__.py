"""Design by pointing: what an element is, and changes to it that need no model."""
