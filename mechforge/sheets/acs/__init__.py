"""The Abstract Combat System: the formation sheet, and a counter for each Formation."""
