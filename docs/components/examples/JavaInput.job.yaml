components:
  months:
    type: JavaInput
    schema: {first: date, last: date}
    code: |
      for (int month = 1; month <= 3; month++) {
        out.first = LocalDate.of(2026, month, 1);
        out.last = endOfMonth(out.first);
        emit();
      }
  show: {type: LogRow, from: months, format: csv}
