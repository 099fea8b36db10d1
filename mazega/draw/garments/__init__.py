"""Pictures of garments: our own sketches, users' photographs, and a sheet of favourites."""
