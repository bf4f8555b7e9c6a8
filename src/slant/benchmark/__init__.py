"""Asking, judging and measuring language models."""
