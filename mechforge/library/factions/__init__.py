"""What each faction fields in a year, from the tables and replies that a player has added to the library."""
