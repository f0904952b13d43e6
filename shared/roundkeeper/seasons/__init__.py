"""The pure life of a season: its teams, its fixtures, its table and its director's rulings."""
