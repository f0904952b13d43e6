"""A match that follows its forum: what the master has set, and what the follower needs to do its job.

`workers/follower.py` is that job, and `usecases/following.py` what a master can ask of it.
"""
