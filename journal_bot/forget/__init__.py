"""Removing an entry or a journal for good: first its rows, then every file that holds it."""
