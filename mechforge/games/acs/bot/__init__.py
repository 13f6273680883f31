"""The Abstract Combat System's tactical bot."""
