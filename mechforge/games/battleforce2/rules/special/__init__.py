"""The special-case rules, each a switch in `Options` and a module here."""
