components:
  pack: {type: FileArchive, source: data/*.csv, target: out/data.tar.gz}
