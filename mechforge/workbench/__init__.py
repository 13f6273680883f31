"""The workbench: a web server on this computer alone, through which a player works on a folder of files.

Each screen's routes are in `screens/`, and its pages, scripts and styles are in `templates/workbench/`. The
routes serve those pages, and are not public API.
"""
