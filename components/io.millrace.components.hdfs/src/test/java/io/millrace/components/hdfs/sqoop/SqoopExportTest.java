package io.millrace.components.hdfs.sqoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqoopExportTest extends SqoopFixture {
  private static final String EXPORT = "export --table people --export-dir $F";

  @BeforeEach
  void fill() {
    database =
        MariaDbServer.newDatabase()
            .execute(
                "CREATE TABLE people (id int AUTO_INCREMENT PRIMARY KEY, name varchar(20), age int DEFAULT 9)",
                "INSERT INTO people VALUES (1, 'Ram', 31)");
  }

  private List<String> people() {
    return database.rows(
        "SELECT id, coalesce(name, '?'), coalesce(age, '?') FROM people ORDER BY id");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,again,1 | Duplicate",
        "0,short | 2 fields",
        "0,x,old | 'old'",
        "0,a,b,4 | 4 fields"
      })
  void oneBadRowLeavesTheTableAsItWas(String line, String message) throws IOException {
    HDFS.write(
        folder + "/part-m-00000",
        IntStream.range(2, 12_000).mapToObj(id -> id + ",x,1\n").collect(Collectors.joining()));
    HDFS.write(folder + "/part-m-00001", line + "\n");

    sqoop(EXPORT).exits(1).says(message);

    assertThat(people()).containsExactly("1|Ram|31");
  }

  @Test
  void readsNullsDelimitersAndSomeColumns() throws IOException {
    HDFS.write(folder + "/a", "\\N\u00012\nnull\u00013\n\u00014\n");

    sqoop(
            EXPORT
                + " --columns name,id --input-fields-terminated-by \\001 --input-null-string \\\\N")
        .succeeds();

    assertThat(people()).containsExactly("1|Ram|31", "2|?|9", "3|null|9", "4||9");
  }

  @Test
  void updatesAndUpserts() throws IOException {
    HDFS.write(folder + "/a", "1,'Ram, Jr\\'s',\n2,Joel,41\n");

    sqoop(EXPORT + " --mysql-delimiters --update-key id").succeeds().says("Exported 2 records.");
    assertThat(people()).containsExactly("1|Ram, Jr's|?");
    sqoop(EXPORT + " --mysql-delimiters --update-key id --update-mode allowinsert").succeeds();
    assertThat(people()).containsExactly("1|Ram, Jr's|?", "2|Joel|41");
  }

  @Test
  void aStagingTableMustBeEmptyOrCleared() throws IOException {
    database.execute("CREATE TABLE stage LIKE people", "INSERT INTO stage VALUES (7, 'left', 1)");
    HDFS.write(folder + "/a", "2,Joel,41\n");

    sqoop(EXPORT + " --staging-table stage").exits(1).says("--clear-staging-table");
    sqoop(EXPORT + " --staging-table stage --clear-staging-table").succeeds();

    assertThat(people()).containsExactly("1|Ram|31", "2|Joel|41");
    assertThat(database.rows("SELECT * FROM stage")).isEmpty();
  }

  @Test
  void logsInWithThePasswordOfACredentialProviderOrOfASavedUrl() throws IOException {
    database.execute(
        "CREATE USER aliased@'127.0.0.1' IDENTIFIED BY 's3cret'",
        "GRANT SELECT ON people TO aliased@'127.0.0.1'");
    var settings = HDFS.clientConfiguration();
    String provider = "localjceks://file" + workspace.path("db.jceks");
    settings.set(CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH, provider);
    var store = CredentialProviderFactory.getProviders(settings).get(0);
    store.createCredentialEntry("db", "s3cret".toCharArray());
    store.flush();
    String url = database.url();
    database = new TestDatabase(url, "aliased", "");
    String list =
        "list-tables -Dhadoop.security.credential.provider.path=" + provider + " --password-alias ";

    assertThat(sqoop(list + "db").succeeds().out()).isEqualTo("people\n");
    sqoop(list + "other").exits(1).says("password alias other");

    database = new TestDatabase(url + "?password=s3cret", "aliased", "");
    sqoop("job --create list -- list-tables").succeeds();
    assertThat(workspace.read(".millrace/sqoop/list.json")).doesNotContain("s3cret");
    workspace.env("SQOOP_PASSWORD", "s3cret").millrace("sqoop", "job", "--exec", "list").succeeds();
  }

  @Test
  void aMissingDirectoryIsAnErrorAndAnEmptyOneIsNot() {
    sqoop(EXPORT + "/none").exits(1).says("there is no file at");
    sqoop(EXPORT).succeeds().says("Exported 0 records.");
  }
}
