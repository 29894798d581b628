"""From a revision to an immutable build, and from a build to a production bundle."""
