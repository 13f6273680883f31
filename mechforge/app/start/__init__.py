"""What the workbench's start screen shows and does: the folder's files, new ones, and the libraries."""
