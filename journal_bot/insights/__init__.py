"""What a whole journal shows: calibration, recurring patterns, and a report of it all.

`chart` and `report` load heavy libraries, so they are imported only where they are used.
"""
