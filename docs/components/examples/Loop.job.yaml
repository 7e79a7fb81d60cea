components:
  pages: {type: Loop, start: 0, end: 250, step: 100}
  fetch:
    type: Java
    forEach: pages
    code: 'System.out.println("from row " + globals.pages.value);'
