"""The use cases of the workbench's force screen, which edits a YAML roster's text."""
