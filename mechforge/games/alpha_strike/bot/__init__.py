"""The tactical bot for Alpha Strike. It looks one turn ahead, and counts everything in Point Value."""
