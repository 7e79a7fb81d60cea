components:
  work:
    type: Java
    code: 'System.out.println("working");'
  first: {type: Prejob}
  prepare:
    type: Java
    after: first
    code: 'System.out.println("preparing");'
