"""The tracker: a force as one page for a phone, on which a player marks damage during a game.

The page's script knows no rules. For each card and element, the play-test's own rules work out beforehand
what every state of damage gives, and the script looks that up.
"""
