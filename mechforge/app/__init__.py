"""Everything that MechForge can be asked to do, once each. Front ends only translate to and from it.

The use case of `mechforge NAME` is in `app/NAME.py`; `export.py` is `convert` to a file format. Each takes
a `Workspace`, a request and a `Feedback`, and returns a typed result. It prints nothing, and raises
`RequestError` for a request that makes no sense and `InputError` for an input that it cannot use.

`workspace.py` and `requests.py` are what all use cases share. The other modules each serve one or two.
"""
