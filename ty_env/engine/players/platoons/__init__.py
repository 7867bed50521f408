"""Command by platoon: standing orders, the executor that carries them out, and `planner`, which gives them.

All of it reads one side's view and writes only to that side's seat, so it is no part of the rules.
"""
