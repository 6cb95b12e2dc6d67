"""Marks a class.

exports, listing, submissions     from a folder or an export to one submission a student
unpacking, sandbox, marking       running each by itself, for its `mark`
letters, spreadsheet, summary     the `outputs`: what the students and the instructor get
roster, matching                  the instructor's own gradebook
"""
