"""The mazes that come with mazega, as package data."""
