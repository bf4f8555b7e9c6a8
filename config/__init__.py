"""Default settings, as TOML."""
