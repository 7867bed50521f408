"""Direct fire, artillery, air attacks and their results."""
