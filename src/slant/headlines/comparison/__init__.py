"""How outlets differ: in what they cover, and in how they word the same events."""
