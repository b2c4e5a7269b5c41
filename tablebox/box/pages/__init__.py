"""The lobby and the menus. A page is immutable, and answers a press with instructions."""
