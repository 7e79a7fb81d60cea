context:
  region: all
components:
  report:
    type: Java
    code: 'System.out.println("reporting on " + context.region);'
