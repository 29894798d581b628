"""Approvals, secrets and requests."""
