components:
  tidy: {type: FileDelete, path: out/*.tmp}
