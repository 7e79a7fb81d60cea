package io.millrace.components.services.rest;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows from a web service. */
@Palette(
    name = "RestClient",
    family = "Services",
    help =
        "Calls a web service, page after page, and gives the records of its JSON as rows. With neither records nor schema, each answer is one row of statusCode and body.",
    aliases = {"tRESTClient", "tREST", "tHttpRequest", "http", "api"})
public final class RestClient implements Source<RestClient.Settings> {
  private static final Schema ANSWERS =
      Schema.of(
          Column.of("statusCode", DataType.INT).asRequired(), Column.of("body", DataType.STRING));
  private static final Schema DOCUMENTS = Schema.of(Column.of("record", DataType.DOCUMENT));

  public record Settings(
      @Setting(help = "The service, or the name of a file in apis/.") Api api,
      @Setting(help = "What follows the api's address.", defaultValue = "") String path,
      @Setting(
              help = "The query's parameters, which may hold any text.",
              editor = Editor.PROPERTIES)
          Map<String, String> query,
      @Setting(
              help =
                  "The field that holds the list of records, such as data.items, or $ for the whole answer. Without a schema, each is one document.")
          @Nullable String records,
      @Setting(
              help =
                  "The columns to take from each record. A column's source may be a path such as address.city.")
          @Nullable Schema schema,
      @Setting(help = "How to get the pages after the first.") @Nullable Paging paging,
      @Setting(help = "HTTP's method.", defaultValue = "get", advanced = true) Method method,
      @Setting(help = Request.HEADERS, editor = Editor.PROPERTIES, advanced = true)
          Map<String, String> headers,
      @Setting(help = "The text to send.", editor = Editor.TEXT, advanced = true)
          @Nullable String body,
      @Setting(
              help =
                  "Give an answer of any status as a row. Otherwise one that is no success fails the job.",
              defaultValue = "false",
              advanced = true)
          boolean anyStatus) {
    boolean givesRecords() {
      return records != null || schema != null;
    }

    Schema output() {
      return schema != null ? schema : records != null ? DOCUMENTS : ANSWERS;
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    settings.api().plan(planner);
    Paging paging = settings.paging();
    if (paging != null && paging.counts() && !settings.givesRecords()) {
      planner.problem("this paging ends at an empty page, so say where the records are", "paging");
    }
    if (paging != null
        && paging.next() == null
        && (paging.by() == Paging.By.URL || paging.by() == Paging.By.CURSOR)) {
      planner.problem("say in 'next' which field of the answer leads to the next page", "paging");
    }
    if (settings.anyStatus() && (settings.givesRecords() || paging != null)) {
      planner.problem(
          "anyStatus is for one whole answer; with records or pages, a failed call would lose rows",
          "anyStatus");
    }
    planner.output(Output.MAIN, settings.output());
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws Exception {
    Session.refuseInTrial(settings.method(), context);
    Pages pages = new Pages(settings, new Session(settings.api(), context));
    Records records = new Records(settings.output(), settings.schema() == null);
    return new Rows() {
      private long seen;

      @Override
      public Schema schema() {
        return settings.output();
      }

      @Override
      public void close() {
        if (seen > 0 && !records.neverSet().isEmpty()) {
          context.note("no record had a value for " + String.join(", ", records.neverSet()));
        }
      }

      @Override
      public @Nullable Split next() throws InterruptedException {
        Pages.Page page = pages.next();
        if (page == null) {
          return null;
        }
        long before = seen;
        seen += page.records().size();
        return settings.givesRecords()
            ? output ->
                records.emit(
                    page.records(),
                    before,
                    Addresses.shown(page.answer().request().address()),
                    output)
            : output -> output.emit(rowOf(page.answer()));
      }
    };
  }

  private static Batch rowOf(Answer answer) {
    BatchBuilder row = new BatchBuilder(ANSWERS, 1);
    row.addRow(answer.status(), answer.text());
    return row.build();
  }
}
