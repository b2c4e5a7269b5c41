"""What every game shares: its clock, guards, undo, seats, versions and records."""
