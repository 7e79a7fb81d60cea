package io.millrace.support.delimited.value;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;

/** Reads dates and times in ISO 8601, also with a space for the T, as databases write them. */
final class IsoParser extends FieldParser {
  static final long MICROS = 1_000_000;

  private static final int DATE_LENGTH = "2026-01-31".length();
  private static final int TIME_LENGTH = "23:59:59".length();
  private static final int LARGEST_OFFSET_HOURS = 17;

  /** The text {@code 0000-00-}. */
  private static final long DATE_SHAPE = 0x2D30302D30303030L;

  /** The text {@code 00:00:00}. */
  private static final long TIME_SHAPE = 0x30303A30303A3030L;

  private final Kind kind;

  IsoParser(DataType type) {
    super(type);
    kind = type.kind();
  }

  @Override
  public long quick(byte[] data, int start, int length) {
    if (kind == Kind.DATE) {
      return length == DATE_LENGTH ? day(data, start) : UNUSUAL;
    }
    if (kind == Kind.TIMESTAMP && length == DATE_LENGTH) {
      long day = day(data, start);
      return day == UNUSUAL ? day : day * Days.SECONDS * MICROS;
    }
    if (kind == Kind.TIME) {
      long micros = microOfDay(data, start, length);
      return micros < 0 ? UNUSUAL : micros * 1000;
    }
    return kind == Kind.TIMESTAMP ? timestamp(data, start, length) : instant(data, start, length);
  }

  private static long day(byte[] data, int start) {
    long head = Words.get(data, start) ^ DATE_SHAPE;
    long tail = (Words.get(data, start + 2) ^ Digits.ZEROS) & 0xFFFF000000000000L;
    long digits = (head & 0xFFFFFFFFL) | (head >>> 8 & 0xFFFF00000000L) | tail;
    if ((head & 0xFF0000FF00000000L) != 0 || !Digits.areDigits(digits)) {
      return UNUSUAL;
    }
    long pairs = Digits.pairs(digits);
    return Days.of(at(pairs, 0) * 100 + at(pairs, 2), at(pairs, 4), at(pairs, 6));
  }

  /** Returns a negative number for anything but a time with at most six places. */
  private static long microOfDay(byte[] data, int start, int length) {
    if (length == "23:59".length() && data[start + 2] == ':') {
      int hour = (int) Digits.parseSingly(data, start, 2);
      int minute = (int) Digits.parseSingly(data, start + 3, 2);
      return (hour | minute) < 0 ? -1 : microOfDay(hour, minute, 0);
    }
    if (length < TIME_LENGTH) {
      return -1;
    }
    long digits = Words.get(data, start) ^ TIME_SHAPE;
    long pairs = Digits.pairs(digits);
    if ((digits & 0x0000FF0000FF0000L) != 0 || !Digits.areDigits(digits)) {
      return -1;
    }
    long micros = microOfDay(at(pairs, 0), at(pairs, 3), at(pairs, 6));
    if (length == TIME_LENGTH || micros < 0) {
      return micros;
    }
    int places = length - TIME_LENGTH - 1;
    // SQL Server writes seven places, and others nine.
    while (places > 6 && places <= 9 && data[start + TIME_LENGTH + places] == '0') {
      places--;
    }
    if (places < 1 || places > 6 || data[start + TIME_LENGTH] != '.') {
      return -1;
    }
    long fraction = Digits.parse(data, start + TIME_LENGTH + 1, places);
    return fraction < 0 ? -1 : micros + fraction * Digits.powerOfTen(6 - places);
  }

  /** Returns -1 if the clock has no such time. */
  static long microOfDay(int hour, int minute, int second) {
    return hour > 23 || minute > 59 || second > 59
        ? -1
        : (hour * 3600L + minute * 60L + second) * MICROS;
  }

  private static long timestamp(byte[] data, int start, int length) {
    if (length <= DATE_LENGTH
        || (data[start + DATE_LENGTH] != 'T' && data[start + DATE_LENGTH] != ' ')) {
      return UNUSUAL;
    }
    long day = day(data, start);
    long micros = microOfDay(data, start + DATE_LENGTH + 1, length - DATE_LENGTH - 1);
    return day == UNUSUAL || micros < 0 ? UNUSUAL : day * Days.SECONDS * MICROS + micros;
  }

  private static long instant(byte[] data, int start, int length) {
    int end = start + length;
    if (length <= DATE_LENGTH + TIME_LENGTH) {
      return UNUSUAL;
    }
    if (data[end - 1] == 'Z') {
      return timestamp(data, start, length - 1);
    }
    boolean hasMinutes = data[end - 3] == ':';
    int sign = end - (hasMinutes ? "+00:00" : "+00").length();
    long hours = Digits.parseSingly(data, sign + 1, 2);
    long minutes = hasMinutes ? Digits.parseSingly(data, end - 2, 2) : 0;
    long local = timestamp(data, start, sign - start);
    if ((data[sign] != '+' && data[sign] != '-')
        || (hours | minutes) < 0
        || hours > LARGEST_OFFSET_HOURS
        || minutes > 59
        || local == UNUSUAL) {
      return UNUSUAL;
    }
    long offset = (hours * 3600 + minutes * 60) * MICROS;
    return data[sign] == '+' ? local - offset : local + offset;
  }

  private static int at(long word, int index) {
    return (int) (word >>> (8 * index)) & 0xFF;
  }
}
