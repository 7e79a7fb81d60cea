# Fails, and still cleans up.
components:
  last: {type: Postjob}
  clean:
    type: Java
    after: last
    code: 'System.out.println("cleaning up");'
  work: {type: Die, message: the load broke}
