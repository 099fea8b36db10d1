"""What `bench` and the experiments found: as data, as a page, and drawn."""
