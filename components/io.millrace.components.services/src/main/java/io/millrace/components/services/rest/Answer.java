package io.millrace.components.services.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.Json;
import java.net.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a server said to a request. */
record Answer(Request request, int status, HttpHeaders headers, byte[] content) {
  private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?([-\\w.:]+)");
  private static final int SHOWN = 300;

  boolean succeeded() {
    return status / 100 == 2;
  }

  String text() {
    Matcher named = CHARSET.matcher(headers.firstValue("Content-Type").orElse(""));
    String charset = named.find() ? named.group(1) : UTF_8.name();
    try {
      return Charset.forName(charset).newDecoder().decode(ByteBuffer.wrap(content)).toString();
    } catch (CharacterCodingException | IllegalArgumentException e) {
      throw new JobException("the answer to " + request + " is not text in " + charset, e);
    }
  }

  @Nullable Object json() {
    try {
      return content.length == 0 ? null : Json.parse(text().replaceFirst("^\uFEFF", ""));
    } catch (ValueException | IllegalArgumentException e) {
      throw new JobException("the answer to " + request + " is not JSON: " + e.getMessage(), e);
    }
  }

  String failure() {
    String start =
        new String(content, 0, Math.min(content.length, SHOWN), UTF_8)
            .replaceAll("[\\s\\p{Cntrl}]+", " ")
            .strip();
    return request
        + " gave status "
        + status
        + (status == 401 ? " (check the api's login)" : "")
        + (start.isEmpty() ? "" : ": " + start);
  }

  /** How long the server asks its caller to wait, if it does. */
  Optional<Duration> retryAfter() {
    Optional<String> header = headers.firstValue("Retry-After").map(String::strip);
    try {
      return header.map(
          value ->
              value.matches("\\d{1,9}")
                  ? Duration.ofSeconds(Long.parseLong(value))
                  : Duration.between(
                      Instant.now(),
                      DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from)));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
