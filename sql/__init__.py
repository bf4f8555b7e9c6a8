"""Views and queries, one statement a file."""
