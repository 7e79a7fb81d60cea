package io.millrace.studio.forms.connection;

import io.millrace.model.edit.YamlWriter;
import io.millrace.model.project.Project;
import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.forms.data.Finding;
import io.millrace.studio.forms.data.Passwords;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.Slot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A connection in the wizard. Neither it nor its passwords are stored before Finish. */
final class ConnectionDraft extends Draft {
  private final Project project;
  private final Supplier<String> name;
  private final Map<String, String> passwords = new LinkedHashMap<>();
  private String text;

  ConnectionDraft(Project project, Supplier<String> name, Map<String, @Nullable Object> keys) {
    this.project = project;
    this.name = name;
    text = keys.isEmpty() ? "" : YamlWriter.write(keys);
    Passwords.prepare(project);
  }

  Map<String, @Nullable Object> keys() {
    return Plain.map(Slot.root(this).data());
  }

  ConnectionRef ref() {
    return new ConnectionRef(
        project,
        Project.isName(name.get()) ? name.get() : "connection",
        keys(),
        Map.of(),
        Map.copyOf(passwords));
  }

  /** Stores the passwords that the connection still names. */
  void storePasswords() {
    passwords.forEach(
        (variable, password) -> {
          if (text.contains("${env:" + variable + "}")) {
            Passwords.put(project, variable, password);
          }
        });
  }

  boolean hasNewPasswords() {
    return !passwords.isEmpty();
  }

  @Override
  public Project project() {
    return project;
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public Scope scope() {
    return Scope.NONE;
  }

  @Override
  public boolean keeps(String variable) {
    return passwords.containsKey(variable) || super.keeps(variable);
  }

  @Override
  protected void keep(String variable, String password) {
    passwords.put(variable, password);
  }

  @Override
  protected String owner() {
    return name.get().isEmpty() ? "connection" : name.get();
  }

  @Override
  protected boolean write(UnaryOperator<String> change) {
    text = change.apply(text);
    announce();
    return true;
  }

  /** Its values are tried by Test, under the context and the environment that a run would have. */
  @Override
  protected Function<String, List<Finding>> checker() {
    return any -> List.of();
  }
}
