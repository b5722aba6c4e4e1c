"""Serves the game and the studio's API."""
