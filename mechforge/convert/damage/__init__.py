"""Carrying damage from one scale to another. Every rule here is a house rule.

Each module reads its own scale's damage as a `Condition`, and marks a `Condition` at its scale.
"""
