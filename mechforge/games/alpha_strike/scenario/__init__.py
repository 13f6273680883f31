"""Scenarios of Alpha Strike: the file, staging, random scenarios and findings."""
