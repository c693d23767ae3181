"""What a whole journal shows: calibration, recurring patterns, and a report of it all.

`report` loads the template library, so it is imported only where it is used.
"""
