# Marks this folder as a project, so the document store lies in its .millrace folder.
context: {}
