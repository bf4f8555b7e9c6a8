"""The one reader of files that users bring."""
