"""A form that is sent twice acts once, and the repeat gets the first one's answer.

docs/security.md says what counts as a repeat.
"""
