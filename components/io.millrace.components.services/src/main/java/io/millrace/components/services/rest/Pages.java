package io.millrace.components.services.rest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.support.text.Names;
import io.millrace.support.text.ValueText;
import java.net.URI;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The answers to a request and to those for its further pages. */
final class Pages {
  private static final Pattern NEXT_LINK =
      Pattern.compile("(?i)<([^>]*)>[^<]*;\\s*rel=\"?(?:[^\";,]* )?next(?![-\\w])");

  private final RestClient.Settings settings;
  private final Session session;
  private final Set<URI> asked = new HashSet<>();
  private @Nullable URI next;
  private List<?> lastRecords = List.of();
  private long recordCount;

  /** One answer, with its records if the job says where those are. */
  record Page(Answer answer, List<?> records) {}

  Pages(RestClient.Settings settings, Session session) {
    this.settings = settings;
    this.session = session;
    Paging paging = settings.paging();
    next =
        paging != null && paging.counts()
            ? counted(paging)
            : Addresses.of(settings.api(), settings.path(), settings.query());
  }

  @Nullable Page next() throws InterruptedException {
    if (next == null) {
      return null;
    }
    Paging paging = settings.paging();
    Request request = new Request(settings.method(), next, settings.headers(), settings.body());
    if (!asked.add(next)) {
      throw new JobException(
          request + ": the server leads back to a page that it has given already");
    }
    if (paging != null && asked.size() > paging.maxPages()) {
      throw new JobException(
          request
              + ": there are more than "
              + paging.maxPages()
              + " pages; raise maxPages if that is right");
    }
    Answer answer = session.call(request);
    if (!answer.succeeded() && !settings.anyStatus()) {
      throw new JobException(answer.failure());
    }
    boolean needsJson = settings.givesRecords() || (paging != null && paging.next() != null);
    Object json = needsJson ? answer.json() : null;
    if (settings.records() == null
        && settings.schema() != null
        && json instanceof Map<?, ?> fields) {
      Records.refuseEnvelope(fields, settings.schema(), answer.request());
    }
    if (paging != null && paging.next() != null && asked.size() == 1) {
      Records.refuseMisspelt(json, paging.next(), answer.request());
    }
    List<?> records =
        settings.givesRecords()
            ? Records.in(json, settings.records(), answer.request())
            : List.of();
    if (paging != null && paging.counts() && !records.isEmpty() && records.equals(lastRecords)) {
      throw new JobException(
          request
              + " gave the same page twice, so the server ignores the parameter '"
              + parameter(paging)
              + "'");
    }
    if (paging == null && nextLink(answer) != null) {
      throw new JobException(request + " gave only the first page; set paging: link");
    }
    lastRecords = records;
    recordCount += records.size();
    next = paging == null ? null : after(answer, json, paging);
    return new Page(answer, records);
  }

  private @Nullable URI after(Answer answer, @Nullable Object json, Paging paging) {
    if (paging.counts()) {
      // A short page is not taken for the last, since a server may give fewer than it was asked
      // for.
      return lastRecords.isEmpty() ? null : counted(paging);
    }
    Object lead =
        paging.by() == Paging.By.LINK
            ? nextLink(answer)
            : Records.field(json, requireNonNull(paging.next()));
    if (lead == null || lead.equals("") || lead.equals(false)) {
      return null;
    }
    if (paging.by() == Paging.By.CURSOR) {
      return with(paging, ValueText.format(lead));
    }
    URI address = Addresses.resolve(answer.request().address(), lead.toString());
    if (!Addresses.sameServer(address, answer.request().address())) {
      throw new JobException(
          "the next page is on another server, "
              + Addresses.shown(address)
              + "; if that is right, make it the api's url");
    }
    return address;
  }

  private static @Nullable String nextLink(Answer answer) {
    Matcher link = NEXT_LINK.matcher(String.join(",", answer.headers().allValues("Link")));
    return link.find() ? link.group(1) : null;
  }

  private URI counted(Paging paging) {
    return with(
        paging,
        Long.toString(
            paging.by() == Paging.By.PAGE ? (long) paging.first() + asked.size() : recordCount));
  }

  private URI with(Paging paging, String value) {
    Map<String, String> query = new LinkedHashMap<>(settings.query());
    query.put(parameter(paging), value);
    return Addresses.of(settings.api(), settings.path(), query);
  }

  private static String parameter(Paging paging) {
    return requireNonNullElse(paging.parameter(), Names.of(paging.by()));
  }
}
