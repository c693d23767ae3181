"""Fits what ships in data/reader/ and data/search/. See README.md."""
