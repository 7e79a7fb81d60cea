components:
  vars:
    type: SetGlobalVar
    values:
      cutoff: {type: date, value: 'startOfMonth(LocalDate.of(2026, 3, 14))'}
  use:
    type: Java
    after: vars
    code: 'System.out.println("before " + globals.vars.cutoff);'
