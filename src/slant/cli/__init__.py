"""The `slant` command."""
