package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Web services, mail and SFTP. */
final class Services {
  private Services() {}

  static void register(Families families) {
    families.add("tRESTClient", Services::restClient);
    families.add(
        "tREST",
        step -> {
          step.source("RestClient")
              .set("api", Map.of("url", step.values().needed("URL")))
              .set("method", method(step))
              .set("headers", pairs(step, "HEADERS"))
              .set(
                  "body",
                  step.parameters().get("METHOD").matches("POST|PUT|PATCH")
                      ? step.values().text("BODY")
                      : null)
              .set("anyStatus", true);
          Shapes.give(
              step,
              new Flow(step.id(), List.of()),
              Map.of(
                  "Body",
                  "row.statusCode < 300 ? row.body : null",
                  "ERROR_CODE",
                  "row.statusCode < 300 ? null : row.statusCode"));
        });
    families.add("tSendMail", Services::mail);
    families.add(
        "tFTP(Connection|Close)",
        step -> {
          step.parameters().pass("SFTP_SUPPORT");
          Code.nothing(step, "Each component that needs the server connects by itself.");
        });
    families.add("tFTP(Get|Put)", Services::sftp, "NB_FILE");
  }

  private static @Nullable String method(Step step) {
    String method = step.parameters().get("METHOD").toLowerCase(Locale.ROOT);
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
    Values values = step.values();
    step.parameters()
        .pass(
            "UNWRAP_JSON_REQUEST",
            "WRAP_JSON_RESPONSE",
            "FOLLOW_REDIRECTS",
            "CHECK_SERVER_IDENTITY",
            "ENABLE_WEBCLIENT_OPERATION_REPORTING",
            "DISABLE_CHUNKED_ENCODING");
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
    boolean perRow = step.hasInput();
    if (perRow && step.input().names().contains("statusCode")) {
      step.input(
          Shapes.project(
              step,
              step.input(),
              step.input().columns().stream()
                  .filter(field -> !field.name().equals("statusCode"))
                  .toList()));
    }
    boolean dies =
        step.is("DIE_ON_ERROR")
            && step.readers().stream().noneMatch(link -> link.connector().equals("FAULT"));
    Entries keys =
        (perRow ? step.transform("RestRow") : step.source("RestClient"))
            .set("api", api)
            .set("method", method(step))
            .set("path", values.text("PATH"))
            .set("headers", headers);
    Map<String, String> query = pairs(step, "QUERY");
    if (!perRow) {
      keys.set("query", query).when(!dies, "anyStatus");
    } else if (!query.isEmpty()) {
      step.todo("write its query parameters into the path");
    }
    if (perRow && method(step) != null) {
      keys.set(
          "body",
          step.input().names().stream()
              .filter(name -> name.matches("string|body"))
              .reduce((one, other) -> "string")
              .orElse(null));
    }
    if (perRow) {
      keys.when(dies, "dieOnError");
    }
    answers(step, perRow, dies);
  }

  private static void answers(Step step, boolean perRow, boolean dies) {
    String answer = perRow ? "row.response" : "row.body";
    if (step.is("CONVERT_RESPONSE_TO_DOM")) {
      step.remark("its column body holds the answer's text, and no XML tree");
    }
    for (Link link : step.readers()) {
      if (link.connector().equals("RESPONSE")) {
        step.output(
            "RESPONSE",
            Shapes.reshape(
                step,
                new Flow(step.id(), List.of()),
                step.node().columns("RESPONSE"),
                Map.of(
                    "statusCode",
                    "row.statusCode",
                    "string",
                    answer,
                    "body",
                    step.is("CONVERT_RESPONSE_TO_DOM") ? answer : "null"),
                dies || perRow ? null : "row.statusCode < 400"));
      } else if (link.connector().equals("FAULT")) {
        step.output(
            "FAULT",
            Shapes.reshape(
                step,
                new Flow(step.id() + (perRow ? ".reject" : ""), List.of()),
                step.node().columns("FAULT"),
                Map.of(
                    "errorCode",
                    perRow ? "toInt(extract(row.errorCode, \"[0-9]{3}\"))" : "row.statusCode",
                    "errorMessage",
                    perRow ? "row.errorMessage" : "row.body"),
                perRow ? null : "row.statusCode >= 400"));
      } else {
        step.todo(
            "its link "
                + link.connector()
                + " has no counterpart; read its rejects, or set anyStatus");
        step.output(
            link.connector(),
            new Flow(step.id() + ".reject", step.node().columns(link.connector())));
      }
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

  private static void sftp(Step step) {
    Values values = step.values();
    Parameters own = Databases.owner(step).parameters();
    step.parameters().pass("SFTP_SUPPORT");
    if (!own.is("SFTP_SUPPORT")) {
      throw new Untranslatable("Millrace speaks SFTP, but no FTP");
    }
    boolean get = step.node().type().endsWith("Get");
    Entries keys = step.action(get ? "SftpGet" : "SftpPut");
    String user = own.get("USER", "USERNAME");
    Entries server =
        new Entries()
            .set("host", values.of(own.get("HOST")))
            .set("port", values.of(own.get("PORT")))
            .set("user", values.of(user));
    if (own.get("AUTH_METHOD").equals("PUBLICKEY")) {
      server.set("privateKey", values.pathOf(own.get("PRIVATEKEY")));
    } else {
      server.set(
          "password",
          values.password(
              own,
              "USERNAME",
              "sftp",
              "the SFTP server " + values.of(own.get("HOST")),
              "PASS",
              "PASSWORD"));
    }
    String remote = values.needed("REMOTEDIR");
    String local = values.path("LOCALDIR");
    keys.set("server", server)
        .set("source", (get ? remote : local) + "/" + Hadoop.mask(step))
        .set("destination", get ? local : remote)
        .when(!step.parameters().get("SFTPOVERWRITE", "OVERWRITE").equals("never"), "replace");
  }
}
