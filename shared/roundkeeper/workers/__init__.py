"""The workers of `jobs.py`: the use cases that run when a record is due, with nobody asking."""
