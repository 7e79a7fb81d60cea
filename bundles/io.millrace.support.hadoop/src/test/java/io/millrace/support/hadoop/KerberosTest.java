package io.millrace.support.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.settings.Secret;
import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hadoop.Kdc;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.security.auth.kerberos.KerberosTicket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KerberosTest {
  private static final String PASSWORD = "correct horse";
  private static final Hdfs HDFS = Hdfs.secure();
  private static final Kdc KDC = Kdc.shared();
  private static final String ANNA = KDC.addUser("anna", PASSWORD);

  @TempDir Path directory;
  private final Map<String, String> environment =
      new HashMap<>(
          Map.of(
              "HADOOP_CONF_DIR", HDFS.configDirectory().toString(),
              "KRB5_CONFIG", KDC.configFile().toString()));
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  private HadoopSession open(Kerberos kerberos) throws IOException {
    return new HadoopSession(
        new Cluster(null, null, null, kerberos, Map.of()),
        Surroundings.of(environment::get, directory, warnings::add));
  }

  private static String ownerOfNewFile(HadoopSession session) throws IOException {
    Location file = session.locate(HDFS.newFolder()).child("file");
    try (OutputStream out = file.files().create(file.path())) {
      out.write(7);
    }
    return file.status().getOwner();
  }

  private String ownerWith(Kerberos kerberos) throws IOException {
    try (HadoopSession session = open(kerberos)) {
      return ownerOfNewFile(session);
    }
  }

  private static Kerberos password(String principal, String password) {
    return new Kerberos(principal, new Secret(password), null, null, null);
  }

  private static Kerberos keytab(String principal, Path keytab) {
    return new Kerberos(principal, null, keytab.toString(), null, null);
  }

  @Test
  void logsInByPassword() throws IOException {
    assertThat(ownerWith(password(ANNA, PASSWORD))).isEqualTo("anna");
  }

  @Test
  void logsInByKeytabAsItsOnlyPrincipal() throws IOException {
    assertThat(ownerWith(keytab(null, KDC.keytab("ben")))).isEqualTo("ben");
  }

  @Test
  void logsInByTheEnvironmentsTicketCacheOrKeytab() throws IOException {
    environment.put("KRB5CCNAME", "FILE:" + KDC.ticketCache("anna", PASSWORD));
    assertThat(ownerWith(null)).isEqualTo("anna");
    environment.put("KRB5_CLIENT_KTNAME", KDC.keytab("ben").toString());
    assertThat(ownerWith(null)).isEqualTo("ben");
  }

  @Test
  void actsAsTheProxyUser() throws IOException {
    environment.put("HADOOP_PROXY_USER", "eve");
    assertThat(ownerWith(keytab(null, KDC.keytab(Hdfs.PROXY)))).isEqualTo("eve");
  }

  @Test
  void namesWhatIsWrongWithALogin() throws IOException {
    assertThatThrownBy(() -> open(password(ANNA, "tr0ub4dor")))
        .hasMessage("the Kerberos login of " + ANNA + " failed: the password is wrong");
    assertThatThrownBy(() -> open(password("nobody", "x"))).hasMessageContaining("not found");
    assertThatThrownBy(() -> open(keytab(ANNA, KDC.keytab("ben"))))
        .hasMessageContaining("has no key for that principal");
    assertThatThrownBy(() -> open(keytab(null, KDC.keytab("cy", "di"))))
        .hasMessageContaining("set principal to one");
    assertThatThrownBy(() -> open(keytab(ANNA, directory.resolve("none"))))
        .hasMessageContaining("missing or unreadable");
    environment.put("KRB5CCNAME", Files.createFile(directory.resolve("empty")).toString());
    assertThatThrownBy(() -> open(null)).hasMessageContaining("run kinit");
    environment.put("KRB5CCNAME", "KEYRING:persistent:0");
    assertThatThrownBy(() -> open(null)).hasMessageContaining("only from a file");
  }

  @Test
  void connectsAfterItsFirstTicketHasExpired() throws Exception {
    environment.put("KRB5_CONFIG", KDC.configFile(4).toString());
    Surroundings surroundings = Surroundings.of(environment::get, directory, warnings::add);
    try (HadoopSession session = open(password(ANNA, PASSWORD));
        KerberosLogin twin = new KerberosLogin(password(ANNA, PASSWORD), surroundings)) {
      KerberosTicket first =
          twin.subject().getPrivateCredentials(KerberosTicket.class).iterator().next();
      long left = first.getEndTime().getTime() - System.currentTimeMillis();
      assertThat(left).isLessThan(5000);
      Thread.sleep(Math.max(0, left) + 500);

      assertThat(first.isCurrent()).isFalse();
      assertThat(ownerOfNewFile(session)).isEqualTo("anna");
      assertThat(warnings).isEmpty();
    }
  }
}
