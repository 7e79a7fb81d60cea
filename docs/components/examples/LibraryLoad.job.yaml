# The jar is your own, so the component is deactivated here.
components:
  library:
    type: LibraryLoad
    active: false
    jars: [lib/commons-text-1.12.0.jar]
    imports: [org.apache.commons.text.WordUtils]
  use:
    type: Java
    code: 'System.out.println("with it, Java can call WordUtils");'
