package io.millrace.components.jdbc;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import io.millrace.testkit.conformance.Sample;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class JdbcConformanceTest {
  abstract static class OnDatabase extends Conformance {
    private final Set<Sample> lacks;
    private String connection;

    OnDatabase(Sample... lacks) {
      this.lacks = Set.of(lacks);
    }

    abstract TestDatabase newDatabase();

    @BeforeEach
    void connect() {
      connection = newDatabase().connection();
    }

    @Override
    protected String sink(String name) {
      return "type: JdbcTableOutput, actionOnTable: dropIfExistsAndCreate, table: %s, connection: %s"
          .formatted(name, connection);
    }

    @Override
    protected String source(String name) {
      return "type: JdbcInput, table: %s, connection: %s".formatted(name, connection);
    }

    @Override
    protected Optional<Refusal> refusal() {
      return Optional.of(Refusal.ofDuplicateKey());
    }

    @Override
    protected Set<Sample> lacks() {
      return lacks;
    }
  }

  /** A server that the tests cannot start. They leave tables named conformance_N in it. */
  private static TestDatabase fromEnvironment(String vendor) {
    String prefix = "MILLRACE_TEST_" + vendor;
    return new TestDatabase(
        System.getenv(prefix + "_URL"),
        System.getenv().getOrDefault(prefix + "_USER", ""),
        System.getenv().getOrDefault(prefix + "_PASSWORD", ""));
  }

  @Nested
  class OnPostgres extends OnDatabase {
    OnPostgres() {
      super(Sample.NANOSECONDS);
    }

    @Override
    TestDatabase newDatabase() {
      return PostgresServer.newDatabase();
    }
  }

  @Nested
  class OnMariaDb extends OnDatabase {
    OnMariaDb() {
      super(Sample.NANOSECONDS, Sample.NON_FINITE, Sample.UNBOUNDED_DECIMAL);
    }

    @Override
    TestDatabase newDatabase() {
      return MariaDbServer.newDatabase();
    }
  }

  @Nested
  class OnH2 extends OnDatabase {
    @Override
    TestDatabase newDatabase() {
      return Engine.H2.newDatabase(workspace.path(""));
    }
  }

  @Nested
  class OnSqlite extends OnDatabase {
    OnSqlite() {
      super(Sample.NON_FINITE);
    }

    @Override
    TestDatabase newDatabase() {
      return Engine.SQLITE.newDatabase(workspace.path(""));
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(
      named = "MILLRACE_TEST_SQLSERVER_URL",
      matches = ".+",
      disabledReason = "MILLRACE_TEST_SQLSERVER_URL names no server")
  class OnSqlServer extends OnDatabase {
    OnSqlServer() {
      super(Sample.NANOSECONDS, Sample.NON_FINITE, Sample.UNBOUNDED_DECIMAL);
    }

    @Override
    TestDatabase newDatabase() {
      return fromEnvironment("SQLSERVER");
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(
      named = "MILLRACE_TEST_ORACLE_URL",
      matches = ".+",
      disabledReason = "MILLRACE_TEST_ORACLE_URL names no server")
  class OnOracle extends OnDatabase {
    OnOracle() {
      super(Sample.EMPTY_STRING, Sample.UNBOUNDED_DECIMAL);
    }

    @Override
    TestDatabase newDatabase() {
      return fromEnvironment("ORACLE");
    }
  }
}
