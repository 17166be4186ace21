"""Stations, teams, saved progress and the frame loop that shows them in a world."""
