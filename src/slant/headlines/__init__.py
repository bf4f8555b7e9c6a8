"""Collecting, scoring and comparing news headlines."""
