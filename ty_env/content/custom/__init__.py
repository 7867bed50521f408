"""Design-your-own battles, bought by a player or drawn from a number."""
