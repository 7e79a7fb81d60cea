package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.delimited.value.NumberStyle;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One order of day, month and year, with or without a time of day after it. */
final class DateSpelling implements Spelling {
  private static final String ISO_ORDER = "yyyy-M-d";
  private static final List<String> CLOCKS =
      List.of("H:mm:ss", "H:mm", "H:mm:ss.SSS", "H:mm:ss.SSSSSS", "h:mm:ss a", "h:mm a");

  static final List<Spelling> TIMES = List.of(new DateSpelling(""));
  static final List<Spelling> DATES = dates();

  /** The date's pattern; empty for a time of day alone. */
  private final String order;

  // Built when first needed, since most runs see only ISO dates. A race builds one twice.
  private volatile @Nullable Pattern shape;
  private final Map<DataType, FieldParser> parsers = new ConcurrentHashMap<>();

  private DateSpelling(String order) {
    this.order = order;
  }

  private static List<Spelling> dates() {
    List<String> orders = new ArrayList<>(List.of(ISO_ORDER, "yyyy/M/d", "yyyy.M.d", "yyyyMMdd"));
    for (String year : List.of("yyyy", "yy")) {
      for (String mark : List.of("/", ".", "-")) {
        orders.add("d" + mark + "M" + mark + year);
        orders.add("M" + mark + "d" + mark + year);
      }
      for (String named : List.of("d-MMM-", "d/MMM/", "d MMM ", "MMM d, ", "MMM d ")) {
        orders.add(named + year);
      }
    }
    List<Spelling> spellings = new ArrayList<>();
    for (String order : orders) {
      spellings.add(new DateSpelling(order));
    }
    return List.copyOf(spellings);
  }

  /** Every pattern that values in this format may have, the shortest first. */
  List<String> patterns() {
    if (order.isEmpty()) {
      return CLOCKS;
    }
    List<String> patterns = new ArrayList<>();
    for (String date : new LinkedHashSet<>(List.of(order, order.replace("MMM", "MMMM")))) {
      patterns.add(date);
      for (String clock : CLOCKS) {
        patterns.add(date + " " + clock);
      }
    }
    return patterns;
  }

  @Override
  public @Nullable Object meaning(String text) {
    if (!shape().matcher(text).lookingAt()) {
      return null;
    }
    FieldParser parser = lenientParser(order.isEmpty() ? DataType.TIME : DataType.TIMESTAMP);
    byte[] bytes = text.getBytes(UTF_8);
    long quick = parser.quick(bytes, 0, bytes.length);
    try {
      return quick == FieldParser.UNUSUAL ? parser.parse(text) : FieldParser.timestamp(quick);
    } catch (ValueException e) {
      return null;
    }
  }

  /** Rules out most texts far quicker than a failed parse does. */
  private Pattern shape() {
    Pattern compiled = shape;
    if (compiled == null) {
      String regex =
          order
              .replace(".", "[.]")
              .replace("MMM", "[A-Za-z]+")
              .replace("y", "[0-9]")
              .replaceAll("MM|dd|M|d", "[0-9]{1,2}");
      compiled = Pattern.compile(order.isEmpty() ? "[0-9]{1,2}:" : regex + "(?![0-9])");
      shape = compiled;
    }
    return compiled;
  }

  @Override
  public String setting() {
    return isDefault() ? "ISO" : lenientSetting();
  }

  @Override
  public boolean isDefault() {
    return order.isEmpty() || order.equals(ISO_ORDER);
  }

  @Override
  public @Nullable String objection() {
    return order.isEmpty() || order.contains("yyyy") ? null : "does not say its century";
  }

  @Override
  public FieldParser parser(DataType type) {
    return isDefault() ? FieldParser.of(type, null, NumberStyle.PLAIN) : lenientParser(type);
  }

  @Override
  public FieldParser lenientParser(DataType type) {
    return parsers.computeIfAbsent(
        type,
        key -> {
          List<FieldParser> each = new ArrayList<>();
          if (isDefault()) {
            each.add(parser(type));
          }
          for (String pattern : patterns()) {
            each.add(FieldParser.of(type, pattern, NumberStyle.PLAIN));
          }
          return FieldParser.anyOf(each);
        });
  }

  @Override
  public String lenientSetting() {
    return "pattern " + (order.isEmpty() ? "H:mm:ss or h:mm:ss a" : order);
  }
}
