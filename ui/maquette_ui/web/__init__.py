"""The one seam to Qt WebEngine."""
