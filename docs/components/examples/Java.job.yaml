context:
  day: {type: date, default: 2026-03-01}
components:
  yesterday:
    type: Java
    code: |
      context.day = addDays(context.day, -1);
      System.out.println("loading " + context.day);
