"""Drives the real window from pytest. docs/testing.md is the manual."""
