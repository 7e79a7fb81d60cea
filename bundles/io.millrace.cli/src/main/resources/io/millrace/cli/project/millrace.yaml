# Marks this folder as a project. Every job sees the context parameters below.
context:
  data: ${project}/data
  out: ${project}/out
