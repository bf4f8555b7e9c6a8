"""Prefect tasks: retries, caching and names around plain functions."""
