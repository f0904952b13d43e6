"""What the personal bot does for a person: `binding`, `conversation` and `moves`, and `letters` unasked."""
