"""Import and export.

An import goes source → format → items → contents → journal, and only the last step writes.
"""
