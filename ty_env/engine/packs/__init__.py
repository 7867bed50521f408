"""Optional rules, one topic a folder. Each topic's `__init__.py` says where the rest of it lies.

A rule extends a hook of `engine.hooks`. `order` lists each hook's extensions, and `loading` imports them.
"""
