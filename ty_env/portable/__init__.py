"""The engine without Python: one flat C interface, compiled to WebAssembly or to a native library.

`interface/` is the compiled part. It lies outside `engine/`, so the ordinary build knows nothing of it.
"""
