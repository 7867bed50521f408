"""Exported kits beside Python: `python -m benchmarks.kits`. The tests use the same hosts for a few games."""
