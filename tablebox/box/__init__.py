"""The box without its devices: its state, its pages and its voice."""
