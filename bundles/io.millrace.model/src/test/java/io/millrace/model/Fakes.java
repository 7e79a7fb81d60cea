package io.millrace.model;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Action;
import io.millrace.api.ConnectionType;
import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.Source;
import io.millrace.api.TableAction;
import io.millrace.api.Transform;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Repository;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import io.millrace.api.settings.Shorthand;
import io.millrace.model.catalogue.Catalogue;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Small components that declare as real ones do, and never run. */
public final class Fakes {
  public static final Catalogue CATALOGUE =
      Catalogue.ofComponents(
          new Rows(), new Query(), new Filter(), new Mapper(), new Sum(), new Store(), new Say());

  private Fakes() {}

  public interface FakeSource<S extends Record> extends Source<S> {
    @Override
    default Source.Rows open(S settings, RunContext context) {
      throw new UnsupportedOperationException();
    }
  }

  public interface FakeTransform<S extends Record> extends Transform<S> {
    @Override
    default Transform.Operator open(S settings, RunContext context) {
      throw new UnsupportedOperationException();
    }
  }

  @Repository("connections")
  public record Server(
      @Setting(help = "Where it is.", editor = Editor.URL) String url,
      @Setting(help = "The password.") @Nullable Secret password,
      @Setting(help = "For the driver.", editor = Editor.PROPERTIES, advanced = true)
          Map<String, String> properties) {}

  @Palette(
      name = "Rows",
      family = "Misc",
      help = "Gives fixed rows. They stand in the job.",
      aliases = "tFixedFlowInput")
  public static final class Rows implements FakeSource<Rows.Settings> {
    public record Settings(
        @Setting(help = "The columns.") Schema schema,
        @Setting(help = "The rows.", editor = Editor.ROWS) List<List<String>> rows,
        @Setting(help = "How often, as in a|b.", defaultValue = "1", min = 1, max = 9)
            int repeat) {}

    @Override
    public Class<Settings> settings() {
      return Settings.class;
    }

    @Override
    public void plan(Settings settings, Planner planner) {
      planner.output(Output.MAIN, settings.schema());
      for (int index = 0; index < settings.rows().size(); index++) {
        if (settings.rows().get(index).size() != settings.schema().size()) {
          planner.problem("the row does not fit the schema", "rows", index);
        }
      }
    }
  }

  @Palette(name = "Table", family = "Database", help = "Reads a table.")
  public static final class Query implements FakeSource<Query.Settings>, ConnectionType<Server> {
    @Override
    public Class<Server> connectionSettings() {
      return Server.class;
    }

    @Override
    public String test(Server connection) {
      throw new UnsupportedOperationException();
    }

    @Override
    public List<ConnectionType.Table> tables(Server connection) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Schema schema(Server connection, ConnectionType.Table table) {
      throw new UnsupportedOperationException();
    }

    public record Settings(
        @Setting(help = "The server.") Server connection,
        @Setting(help = "The query.", editor = Editor.SQL) @Nullable String query,
        @Setting(help = "The columns.") @Nullable Schema schema) {}

    @Override
    public Class<Settings> settings() {
      return Settings.class;
    }

    @Override
    public void plan(Settings settings, Planner planner) {
      String url = settings.connection().url();
      if (!planner.isKnown("connection", "url")) {
        planner.library("any");
      } else if (url.startsWith("jdbc:")) {
        planner.library(url.split(":")[1]);
      } else {
        planner.problem("'" + url + "' is no JDBC URL", "connection", "url");
      }
      if (settings.schema() != null) {
        planner.output(Output.MAIN, settings.schema());
      }
    }
  }

  @Palette(name = "Filter", family = "Processing", help = "Keeps some rows.")
  public static final class Filter implements FakeTransform<Filter.Settings> {
    public record Settings(@Setting(help = "Which.") Expression condition) {}

    @Override
    public Class<Settings> settings() {
      return Settings.class;
    }

    @Override
    public void plan(Settings settings, Planner planner) {
      planner.expression(settings.condition(), DataType.BOOLEAN, Map.of("row", planner.input()));
      planner.output(Output.MAIN, planner.input());
      planner.output("else", planner.input());
    }
  }

  @Palette(name = "Map", family = "Processing", help = "Joins and computes.", manyInputs = false)
  public static final class Mapper implements FakeTransform<Mapper.Settings> {
    public record Lookup(
        @Setting(help = "What must be equal.") Map<String, Expression> keys,
        @Setting(help = "Its name.") @Nullable String as) {}

    public record Computed(
        @Setting(help = "Its type.") @Nullable DataType type,
        @Setting(help = "Its value.") @Shorthand Expression value) {}

    public record Settings(
        @Setting(help = "The lookups.", editor = Editor.LOOKUPS) Map<String, Lookup> lookups,
        @Setting(help = "The output's columns.", min = 1) Map<String, Computed> columns,
        @Setting(help = "Passed on.", editor = Editor.VARIABLE) List<String> allOf) {}

    @Override
    public Class<Settings> settings() {
      return Settings.class;
    }

    @Override
    public void plan(Settings settings, Planner planner) {
      Map<String, Schema> variables = new LinkedHashMap<>(Map.of("row", planner.input()));
      for (Map.Entry<String, Lookup> lookup : settings.lookups().entrySet()) {
        String link = lookup.getKey();
        Schema schema = planner.lookup(link);
        for (Map.Entry<String, Expression> key : lookup.getValue().keys().entrySet()) {
          int index = planner.column(schema, key.getKey(), "lookups", link, "keys", key.getKey());
          if (index >= 0) {
            planner.expression(key.getValue(), schema.column(index).type(), variables);
          }
        }
        variables.put(
            requireNonNullElse(lookup.getValue().as(), Link.parse(link).component()),
            schema.asOptional());
      }
      List<Column> columns = new ArrayList<>();
      settings
          .columns()
          .forEach(
              (name, column) ->
                  columns.add(
                      Column.of(
                          name, planner.expression(column.value(), column.type(), variables))));
      planner.output(Output.MAIN, new Schema(columns));
    }
  }

  @Palette(name = "Sum", family = "Processing", help = "Counts groups.")
  public static final class Sum implements FakeTransform<Sum.Settings> {
    public record Settings(
        @Setting(help = "The groups.", editor = Editor.COLUMN) List<String> groupBy) {}

    @Override
    public Class<Settings> settings() {
      return Settings.class;
    }

    @Override
    public void plan(Settings settings, Planner planner) {
      List<Column> columns = new ArrayList<>();
      for (int at = 0; at < settings.groupBy().size(); at++) {
        int index = planner.column(planner.input(), settings.groupBy().get(at), "groupBy", at);
        if (index >= 0) {
          columns.add(planner.input().column(index));
        }
      }
      columns.add(Column.of("count", DataType.LONG));
      planner.output(Output.MAIN, new Schema(columns));
      planner.sequential();
    }
  }

  @Palette(name = "Store", family = "Database", help = "Writes rows.")
  public static final class Store implements Sink<Store.Settings> {
    public record Settings(
        @Setting(help = "What to do first.", defaultValue = "none") TableAction actionOnTable,
        @Setting(help = "The text.", defaultValue = "UTF-8", shownWhen = "actionOnTable=create")
            Charset encoding) {}

    @Override
    public Class<Settings> settings() {
      return Settings.class;
    }

    @Override
    public void plan(Settings settings, Planner planner) {
      planner.counter("NB_LINE_INSERTED");
    }

    @Override
    public Sink.Writer<?> open(Settings settings, SinkContext context) {
      throw new UnsupportedOperationException();
    }
  }

  @Palette(name = "Say", family = "Misc", help = "Prints a text.")
  public static final class Say implements Action<Say.Settings> {
    public record Settings(@Setting(help = "The text.", defaultValue = "hi") String message) {}

    @Override
    public Class<Settings> settings() {
      return Settings.class;
    }

    @Override
    public void plan(Settings settings, Planner planner) {
      if (settings.message().equals("crash")) {
        throw new IllegalStateException("a bug");
      }
    }

    @Override
    public void run(Settings settings, RunContext context) {
      throw new UnsupportedOperationException();
    }
  }
}
