context:
  data: ${project}/data
  out: ${project}/out
