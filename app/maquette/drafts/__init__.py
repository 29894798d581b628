"""Files, revisions, published versions and the gate that every change passes."""
