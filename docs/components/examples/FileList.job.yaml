components:
  files: {type: FileList, directory: data, masks: [sales.cs?]}
  read: {type: FileInputDelimited, forEach: files, path: "${files.path}"}
  each:
    type: Java
    after: read
    code: 'System.out.println(globals.files.name + " has " + globals.read.NB_LINE + " rows");'
