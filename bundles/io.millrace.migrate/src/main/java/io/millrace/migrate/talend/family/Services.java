package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Web services and mail. */
final class Services {
  private Services() {}

  static void register(Families families) {
    families.add("tRESTClient", Services::restClient);
    families.add("tREST", Services::rest);
    families.add("tHttpRequest", Services::httpRequest);
    families.add("tSendMail", Services::mail);
  }

  /** Makes the body of an answer the input of a node that read from an address. */
  static void download(Step step, String address) {
    Shapes.Helper call = Shapes.helper(step, "RestClient", "Answer", null);
    call.keys().set("api", Map.of("url", step.values().needed(address)));
    step.input(new Flow(call.id(), List.of(Field.of("body", "String"))));
  }

  private static void httpRequest(Step step) {
    Values values = step.values();
    step.parameters().pass("CREATE_DIRS", "TIMEOUT_SETTING");
    boolean dies = step.is("DIE_ON_ERROR");
    Flow answers =
        call(
            step,
            keys -> {
              Entries api = new Entries().set("url", values.needed("URI"));
              if (step.is("NEED_AUTHENTICATION")) {
                api.set("user", values.text("USR"))
                    .set(
                        "password",
                        values.password(
                            step.parameters(),
                            "USR",
                            "api",
                            "the web service of " + step.id(),
                            "PWD"));
              }
              Map<String, String> headers = new LinkedHashMap<>(Map.of("Accept", "*/*"));
              step.parameters()
                  .table("HEADERS")
                  .forEach(
                      row ->
                          headers.put(
                              values.of(row.get("HEADER_KEY")),
                              values.of(row.get("HEADER_VALUE"))));
              boolean sends = method(step) != null && values.text("PARAMETERS_FILE") != null;
              if (sends) {
                headers.putIfAbsent("Content-Type", "application/x-www-form-urlencoded");
              }
              keys.set("api", api)
                  .set("method", method(step))
                  .set("headers", headers)
                  .set("body", sends ? "${file:" + values.path("PARAMETERS_FILE") + "}" : null)
                  .when(!dies, "anyStatus");
            });
    if (step.is("OUT_TO_FILE")) {
      Shapes.helper(step, "FileOutputFullRow", "File", answers)
          .keys()
          .set("path", values.path("OUT_FILE_NAME"))
          .set("column", "body")
          .set("lineSeparator", "");
    }
    Shapes.give(
        step,
        answers,
        Map.of("ResponseContent", dies ? "row.body" : "row.statusCode == 200 ? row.body : \"\""));
  }

  /** Becomes a RestClient, which runs once for each row that leads into it. Returns the answers. */
  private static Flow call(Step step, Consumer<Entries> settings) {
    if (!step.hasInput()) {
      settings.accept(step.source("RestClient"));
      return new Flow(step.id(), List.of());
    }
    Shapes.Helper loop = Shapes.helper(step, "RowLoop", "Rows", step.input());
    settings.accept(step.inLoop(loop.id(), "RestClient"));
    Shapes.Helper kept =
        Shapes.helper(step, "HashOutput", "Answer", new Flow(step.id(), List.of()));
    kept.keys().set("append", true);
    loop.keys()
        .set("collect", kept.id())
        .set(
            "schema",
            Schemas.plain(List.of(Field.of("statusCode", "Integer"), Field.of("body", "String"))));
    return new Flow(loop.id() + ".found", List.of());
  }

  private static void rest(Step step) {
    Flow answers =
        call(
            step,
            keys ->
                keys.set("api", Map.of("url", step.values().needed("URL")))
                    .set("method", method(step))
                    .set("headers", pairs(step, "HEADERS"))
                    .set(
                        "body",
                        step.parameters().get("METHOD").matches("POST|PUT|PATCH")
                            ? step.values().text("BODY")
                            : null)
                    .set("anyStatus", true));
    Shapes.give(
        step,
        answers,
        Map.of(
            "Body",
            "row.statusCode < 300 ? row.body : null",
            "ERROR_CODE",
            "row.statusCode < 300 ? null : row.statusCode"));
  }

  private static @Nullable String method(Step step) {
    String method = step.parameters().get("METHOD", "METHOD_CHOSED").toLowerCase(Locale.ROOT);
    return method.matches("|get") ? null : method;
  }

  private static Map<String, String> pairs(Step step, String table) {
    Map<String, String> pairs = new LinkedHashMap<>();
    step.parameters()
        .table(table)
        .forEach(
            row ->
                pairs.put(step.values().of(row.get("NAME")), step.values().of(row.get("VALUE"))));
    return pairs;
  }

  private static void restClient(Step step) {
    step.parameters()
        .pass(
            "UNWRAP_JSON_REQUEST",
            "WRAP_JSON_RESPONSE",
            "FOLLOW_REDIRECTS",
            "CHECK_SERVER_IDENTITY",
            "ENABLE_WEBCLIENT_OPERATION_REPORTING",
            "DISABLE_CHUNKED_ENCODING");
    boolean dies =
        step.is("DIE_ON_ERROR")
            && step.readers().stream().noneMatch(link -> link.connector().equals("FAULT"));
    answers(step, call(step, keys -> request(step, keys).when(!dies, "anyStatus")), dies);
  }

  private static Entries request(Step step, Entries keys) {
    Values values = step.values();
    Entries api = new Entries().set("url", values.needed("URL"));
    String login = step.is("NEED_AUTH") ? step.parameters().get("AUTH_TYPE") : "";
    String what = " of " + step.id() + " in " + step.job().item().label();
    if (login.equals("BASIC")) {
      api.set("user", values.text("AUTH_USERNAME"))
          .set(
              "password",
              values.password(
                  step.parameters(),
                  "AUTH_USERNAME",
                  "api",
                  "the web service " + values.needed("URL"),
                  "AUTH_PASSWORD"));
    } else if (login.contains("BEARER")) {
      api.set("token", step.job().shared().secrets().macro("api token", "the bearer token" + what));
    } else if (!login.isEmpty()) {
      step.todo("its login " + login + " has no counterpart");
    }
    Map<String, String> headers = pairs(step, "HEADERS");
    for (Map.Entry<String, String> type :
        List.of(Map.entry("Content-Type", "CONTENT_TYPE"), Map.entry("Accept", "ACCEPT_TYPE"))) {
      String value = step.parameters().get(type.getValue());
      if (!value.matches("|application/json")) {
        headers.putIfAbsent(type.getKey(), value);
      }
    }
    return keys.set("api", api)
        .set("method", method(step))
        .set("path", values.text("PATH"))
        .set("query", pairs(step, "QUERY"))
        .set("headers", headers)
        .set("body", step.hasInput() && method(step) != null ? body(step) : null);
  }

  /** The column string, or else the document in the column body. */
  private static @Nullable String body(Step step) {
    List<String> columns =
        Stream.of("string", "body").filter(step.input().names()::contains).toList();
    if (columns.contains("body") && step.parameters().get("CONTENT_TYPE").contains("json")) {
      step.remark(
          "a document in its column body is sent as XML, where Talend made JSON of it; fill the column string instead");
    }
    return columns.isEmpty()
        ? null
        : step.values()
            .of(
                columns.stream()
                    .map(name -> "input_row." + name)
                    .collect(Collectors.joining(", ", "coalesce(", ", \"\")")));
  }

  private static void answers(Step step, Flow answers, boolean dies) {
    boolean tree = step.is("CONVERT_RESPONSE_TO_DOM");
    if (tree) {
      step.remark("its column body holds the answer's text, and JSON is not turned into XML");
    }
    for (Link link : step.readers()) {
      boolean fault = link.connector().equals("FAULT");
      Map<String, String> java =
          fault
              ? Map.of("errorCode", "row.statusCode", "errorMessage", "row.body")
              : Map.of(
                  "statusCode",
                  "row.statusCode",
                  "string",
                  "row.body",
                  "body",
                  tree ? "row.body" : "null");
      String filter = fault ? "row.statusCode >= 400" : dies ? null : "row.statusCode < 400";
      step.output(
          link.connector(),
          Shapes.reshape(step, answers, step.node().columns(link.connector()), java, filter));
    }
  }

  private static void mail(Step step) {
    Values values = step.values();
    step.parameters().pass("CHECK_ATTACHMENT", "NEED_PERSONAL_NAME");
    Entries keys = step.action("SendMail");
    if (step.parameters().get("TEXT_SUBTYPE").equals("html")) {
      step.todo("it sends HTML, and SendMail only plain text");
    }
    boolean tls = step.is("SSL");
    Entries server =
        new Entries()
            .set("host", values.needed("SMTP_HOST"))
            .set("port", values.text("SMTP_PORT"))
            .set("security", step.is("STARTTLS") ? null : tls ? "tls" : "none");
    if (step.is("NEED_AUTH") || step.parameters().get("AUTH_MODE").equals("BASIC")) {
      server
          .set("user", values.text("AUTH_USERNAME"))
          .set(
              "password",
              values.password(
                  step.parameters(),
                  "AUTH_USERNAME",
                  "mail",
                  "the mail server " + values.text("SMTP_HOST"),
                  "AUTH_PASSWORD"));
    }
    keys.set("server", server).set("sender", values.needed("FROM"));
    for (String list : List.of("TO", "CC", "BCC")) {
      String addresses = values.text(list);
      keys.set(
          list.toLowerCase(Locale.ROOT),
          addresses == null || addresses.contains("${java:")
              ? addresses
              : addresses.replace(';', ','));
    }
    keys.set("subject", values.needed("SUBJECT"))
        .set("message", values.text("MESSAGE"))
        .set(
            "attachments",
            step.parameters().column("ATTACHMENTS", "FILE").stream().map(values::pathOf).toList());
  }
}
