package io.millrace.studio.forms.connection;

import io.millrace.model.edit.YamlWriter;
import io.millrace.model.project.Project;
import io.millrace.studio.Studio;
import io.millrace.studio.editor.JobEditor;
import io.millrace.studio.forms.data.ProjectFiles;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.Fields;
import io.millrace.studio.run.Runs;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/**
 * Loader's steps for a job between Spark and a database. It ends in an ordinary job, and runs it.
 */
public final class TransferWizard extends Wizard {
  private static final String TITLE = "New Spark Transfer";
  private static final String EXPORT = "Export: from Spark to a database";
  private static final String IMPORT = "Import: from a database to Spark";
  private static final int MOST_TASKS = 3000;

  private final Project project;
  private final BasicPage basic;
  private final SparkPage spark = new SparkPage();
  private final DatabasePage database = new DatabasePage();

  private TransferWizard(Project project, String group) {
    this.project = project;
    basic = new BasicPage(group);
    setWindowTitle(TITLE);
    addPage(basic);
    addPage(spark);
    addPage(database);
  }

  public static void open(Project project, String group) {
    WizardDialog dialog =
        new WizardDialog(Ui.shell(), new TransferWizard(project, group)) {
          @Override
          protected Button createButton(Composite parent, int id, String label, boolean isDefault) {
            return super.createButton(
                parent, id, id == IDialogConstants.FINISH_ID ? "Save and Run" : label, isDefault);
          }
        };
    dialog.setHelpAvailable(false);
    dialog.setMinimumPageSize(640, 300);
    dialog.open();
  }

  @Override
  public boolean performFinish() {
    Path file = basic.file();
    String text = YamlWriter.write(job());
    Ui.background(
        "Cannot create " + file.getFileName(),
        () -> {
          ProjectFiles.create(file, text);
          return file;
        },
        created -> {
          if (Studio.open(created) instanceof JobEditor editor) {
            Runs.start(editor.job());
          }
        });
    return true;
  }

  private Map<String, Object> job() {
    boolean exports = basic.exports();
    Map<String, Object> instance = new LinkedHashMap<>();
    put(instance, "master", spark.master);
    put(instance, "queue", basic.queue);
    instance.put("priority", basic.priority.getText());
    put(instance, "tasks", spark.tasks);

    Map<String, Object> lake =
        component(exports ? "SparkInput" : "SparkOutput", !exports, instance);
    put(lake, "table", spark.table);
    Map<String, Object> table =
        component(exports ? "JdbcTableOutput" : "JdbcInput", exports, basic.connection.getText());
    put(table, "schemaName", database.schemaName);
    put(table, "table", database.table);
    if (exports) {
      put(lake, "where", spark.where);
      put(table, "stagingTable", database.staging);
    }
    (exports ? table : lake).put("actionOnTable", "createIfNotExists");

    Map<String, Object> components = new LinkedHashMap<>();
    components.put("read", exports ? lake : table);
    components.put("write", exports ? table : lake);
    Map<String, Object> job = new LinkedHashMap<>();
    put(job, "job", basic.name);
    job.put(
        "description",
        exports ? "Exports a Spark table to a database." : "Imports a database table to Spark.");
    job.put("components", components);
    return job;
  }

  private static Map<String, Object> component(String type, boolean writes, Object connection) {
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("type", type);
    if (writes) {
      keys.put("from", "read");
    }
    keys.put("connection", connection);
    return keys;
  }

  private static void put(Map<String, Object> keys, String key, Text field) {
    String text = field.getText().strip();
    if (!text.isEmpty()) {
      keys.put(key, text);
    }
  }

  private static Combo choice(Composite fields, String label, int span, List<String> entries) {
    Layouts.label(fields, label);
    Combo combo = new Combo(fields, SWT.READ_ONLY);
    GridDataFactory.fillDefaults().span(span, 1).grab(true, false).applyTo(combo);
    combo.setItems(entries.toArray(String[]::new));
    combo.select(0);
    return combo;
  }

  private final class BasicPage extends WizardPage {
    private final String initialGroup;
    private Text name;
    private Combo type;
    private Text group;
    private Text queue;
    private Combo priority;
    private Combo connection;
    private Label verdict;

    BasicPage(String initialGroup) {
      super("basic", "Basic Information", Icons.bannerDescriptor());
      this.initialGroup = initialGroup;
      setDescription(
          "Name the job, and choose its database. The queue and the priority count on YARN.");
    }

    @Override
    public void createControl(Composite parent) {
      Composite fields = Layouts.fields(parent);
      name = Layouts.field(fields, "Name", "");
      type = choice(fields, "Type", 2, List.of(EXPORT, IMPORT));
      group = Layouts.field(fields, "Group", initialGroup);
      group.setMessage("none");
      queue = Layouts.field(fields, "Queue", "root.default");
      priority =
          choice(fields, "Priority", 2, List.of("VERY_LOW", "LOW", "NORMAL", "HIGH", "VERY_HIGH"));
      priority.setText("NORMAL");
      connection =
          choice(fields, "Connection", 1, ProjectFiles.names(project, Project.CONNECTIONS));
      Composite buttons = new Composite(fields, SWT.NONE);
      GridLayoutFactory.fillDefaults().numColumns(2).applyTo(buttons);
      Fields.button(buttons, "Add…", this::addConnection);
      Inquiry inquiry = new Inquiry(fields);
      Fields.button(buttons, "Test", () -> test(inquiry));
      verdict = new Label(fields, SWT.WRAP);
      GridDataFactory.fillDefaults().span(3, 1).grab(true, true).hint(400, 40).applyTo(verdict);
      for (Control control : List.of(name, type, group, connection)) {
        control.addListener(SWT.Modify, event -> validate());
      }
      setPageComplete(false);
      setControl(fields);
      name.setFocus();
    }

    boolean exports() {
      return type.getText().equals(EXPORT);
    }

    Path file() {
      return project
          .root()
          .resolve(group.getText().strip())
          .resolve(name.getText().strip() + Project.JOB_ENDING);
    }

    private void addConnection() {
      ConnectionWizard.create(
          project,
          ConnectionKind.fitting(Set.of("url")).type(),
          Map.of(),
          added -> {
            if (!connection.isDisposed()) {
              connection.add(added, 0);
              connection.select(0);
              validate();
            }
          });
    }

    private void test(Inquiry inquiry) {
      if (!connection.getText().isEmpty()) {
        tell("Connecting…", "muted");
        inquiry.ask(
            ConnectionRef.named(project, connection.getText())::test,
            server -> tell("Connected to " + server, "success"),
            failure -> tell(failure, "error"));
      }
    }

    private void tell(String message, String style) {
      Look.styled(verdict, style).setText(Words.literal(message));
    }

    private void validate() {
      String typed = name.getText().strip();
      String folder = group.getText().strip();
      String error = null;
      if (typed.contains("/") || !Project.isName(folder.isEmpty() ? typed : folder + "/" + typed)) {
        error = ProjectFiles.NAME_RULE;
      } else if (Studio.files().contains(file())) {
        error = "There is a job of this name already.";
      } else if (connection.getText().isEmpty()) {
        error = "Add a connection to the database.";
      }
      setErrorMessage(typed.isEmpty() ? null : error);
      setPageComplete(error == null);
      spark.where.setEnabled(exports());
      database.staging.setEnabled(exports());
    }
  }

  private static final class SparkPage extends WizardPage {
    private Text master;
    private Text tasks;
    private Text table;
    private Text where;

    SparkPage() {
      super("spark", "Spark", Icons.bannerDescriptor());
      setDescription("The instance is local[*], spark://HOST:PORT, yarn or sc://HOST:PORT.");
    }

    @Override
    public void createControl(Composite parent) {
      Composite fields = Layouts.fields(parent);
      master = Layouts.field(fields, "Spark instance", "local[*]");
      tasks = Layouts.field(fields, "Parallel tasks", "");
      tasks.setMessage("as the cores and the data suggest");
      table = Layouts.field(fields, "Spark table", "");
      table.setMessage("database.table");
      where = Layouts.field(fields, "Partition filter", "");
      where.setMessage("all rows");
      tasks.addModifyListener(event -> validate());
      table.addModifyListener(event -> validate());
      setPageComplete(false);
      setControl(fields);
    }

    private void validate() {
      String count = tasks.getText().strip();
      boolean fits =
          count.isEmpty()
              || (count.matches("[1-9][0-9]{0,3}") && Integer.parseInt(count) <= MOST_TASKS);
      setErrorMessage(
          fits ? null : "The parallel tasks are a number from 1 to " + MOST_TASKS + ".");
      setPageComplete(fits && !table.getText().isBlank());
    }
  }

  private static final class DatabasePage extends WizardPage {
    private Text schemaName;
    private Text table;
    private Text staging;

    DatabasePage() {
      super("database", "Database", Icons.bannerDescriptor());
      setDescription(
          "A name may hold a macro, as in orders_@{dateformat(\"yyyyMMdd\")}@. A missing target is created.");
    }

    @Override
    public void createControl(Composite parent) {
      Composite fields = Layouts.fields(parent);
      schemaName = Layouts.field(fields, "Schema name", "");
      schemaName.setMessage("the connection's own");
      table = Layouts.field(fields, "Table name", "");
      staging = Layouts.field(fields, "Staging table", "");
      staging.setMessage("none");
      table.addModifyListener(event -> setPageComplete(!table.getText().isBlank()));
      setPageComplete(false);
      setControl(fields);
    }
  }
}
