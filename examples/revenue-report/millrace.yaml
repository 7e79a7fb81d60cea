context:
  data: ${project}/data
  out: out
