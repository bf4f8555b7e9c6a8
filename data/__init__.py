"""Prompt sets, scorer weights and the demo sample."""
