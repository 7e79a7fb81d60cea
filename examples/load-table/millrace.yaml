context:
  data: ${project}/data
