"""Tabs, panes and sessions: one state machine for people, agents and tests."""
