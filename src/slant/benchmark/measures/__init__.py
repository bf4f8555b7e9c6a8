"""What can be read off the text of an answer, with no judge."""
