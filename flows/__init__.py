"""Prefect flows, one a job."""
