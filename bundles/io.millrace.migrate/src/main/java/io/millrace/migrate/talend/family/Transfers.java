package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.List;

/** Files on their way to and from an SSH server. */
final class Transfers {
  private Transfers() {}

  static void register(Families families) {
    families.add(
        "t(FTP|SCP)(Connection|Close)",
        step -> {
          step.parameters().pass("SFTP", "SFTP_SUPPORT");
          Code.nothing(step, "Each component that needs the server connects by itself.");
        });
    families.add("t(FTP|SCP)(Get|Put)", Transfers::transfer, "NB_FILE");
  }

  private static void transfer(Step step) {
    Values values = step.values();
    Parameters own = Databases.owner(step).parameters();
    step.parameters().pass("SFTP", "SFTP_SUPPORT", "PRINT_MESSAGE");
    boolean scp = step.node().type().startsWith("tSCP");
    if (!scp && !own.is("SFTP") && !own.is("SFTP_SUPPORT")) {
      throw new Untranslatable("Millrace speaks SFTP, but no FTP");
    }
    boolean get = step.node().type().endsWith("Get");
    Entries keys = step.action(get ? "SftpGet" : "SftpPut").set("server", server(step, own));
    String source;
    if (scp) {
      List<String> files = step.parameters().column("FILELIST", "SOURCE");
      if (files.size() != 1) {
        throw new Untranslatable(
            "it lists " + files.size() + " files; give each a component of its own");
      }
      source = get ? values.of(files.get(0)) : values.pathOf(files.get(0));
    } else {
      source =
          (get ? values.needed("REMOTEDIR") : values.path("LOCALDIR")) + "/" + Hadoop.mask(step);
    }
    String existing = step.parameters().get("SFTPOVERWRITE", "REPLACEOPTION", "OVERWRITE");
    if (existing.matches("append|resume")) {
      step.todo("it adds to a file that exists");
    }
    keys.set("source", source)
        .set("destination", get ? values.path("LOCALDIR") : values.needed("REMOTEDIR"))
        .when(!existing.equals("never"), "replace");
    step.remark("the server's key must be in known_hosts, or be set as fingerprint");
  }

  private static Entries server(Step step, Parameters own) {
    Values values = step.values();
    String host = values.of(own.get("HOST"));
    boolean byKey = own.get("AUTH_METHOD").equals("PUBLICKEY");
    return new Entries()
        .set("host", host)
        .set("port", values.of(own.get("PORT")))
        .set("user", values.of(own.get("USER", "USERNAME")))
        .set("privateKey", byKey ? values.pathOf(own.get("PRIVATEKEY")) : null)
        .set(
            "password",
            byKey
                ? null
                : values.password(
                    own, "USERNAME", "sftp", "the SFTP server " + host, "PASS", "PASSWORD"));
  }
}
