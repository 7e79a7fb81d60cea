context:
  work: ${project}/out
  # Whom to mail the summary. With nobody, it is only printed.
  mailTo: ""
  mailPort: {type: int, default: 1025}
