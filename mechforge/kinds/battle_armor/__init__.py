"""Battle armor: squads and Points of armored suits."""
