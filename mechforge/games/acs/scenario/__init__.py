"""Scenarios of the Abstract Combat System: the file, staging, random scenarios and findings."""
