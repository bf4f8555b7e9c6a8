"""Immutable Parquet files, and DuckDB views over them."""
