"""The code behind scripts/reproduce and scripts/compare."""
