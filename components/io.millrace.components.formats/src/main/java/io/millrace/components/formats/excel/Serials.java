package io.millrace.components.formats.excel;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** Excel's days since the start of 1900, or of 1904. */
enum Serials {
  /** It counts a 29 February 1900, so only later days are this far from its epoch. */
  FROM_1900(LocalDate.of(1899, 12, 30), 61),
  FROM_1904(LocalDate.of(1904, 1, 1), 1);

  static final long MILLIS_PER_DAY = 86_400_000;
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private final long epoch;
  private final int firstRegular;

  Serials(LocalDate epoch, int firstRegular) {
    this.epoch = epoch.toEpochDay();
    this.firstRegular = firstRegular;
  }

  /** The moment that a serial shows, to the millisecond; null if there is no such day. */
  @Nullable LocalDateTime moment(double serial) {
    long millis = Math.round(serial * MILLIS_PER_DAY);
    long day = Math.floorDiv(millis, MILLIS_PER_DAY);
    boolean early = this == FROM_1900 && day < firstRegular;
    if (day < 0 || epoch + day > LAST_DAY || (early && (day == 0 || day == firstRegular - 1))) {
      return null;
    }
    return LocalDate.ofEpochDay(epoch + day + (early ? 1 : 0))
        .atTime(LocalTime.ofNanoOfDay(Math.floorMod(millis, MILLIS_PER_DAY) * 1_000_000));
  }

  /** A day's serial, or -1 if spreadsheets cannot show the day or disagree about it. */
  long of(long epochDay) {
    return epochDay - epoch >= firstRegular && epochDay <= LAST_DAY ? epochDay - epoch : -1;
  }
}
