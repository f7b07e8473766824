"""The cards that come with the book, one file a set.

A change of wording is dated to the year by whose end it held.
"""
