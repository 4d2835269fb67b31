"""Saying who sits where: one form, in the Players dialog and on a phone."""
