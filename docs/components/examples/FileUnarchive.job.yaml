components:
  pack: {type: FileArchive, source: data/sales.csv, target: out/sales.zip}
  unpack: {type: FileUnarchive, after: pack, source: out/*.zip, destination: out/unpacked}
