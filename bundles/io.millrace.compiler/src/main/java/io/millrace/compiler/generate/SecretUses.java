package io.millrace.compiler.generate;

import io.millrace.api.expression.Reference;
import io.millrace.api.settings.Secret;
import io.millrace.model.check.SecretFinder;
import io.millrace.model.plan.Parameter;
import io.millrace.model.plan.Plan;
import io.millrace.model.plan.Value;
import io.millrace.support.text.Template;
import io.millrace.support.text.UrlPasswords;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the parameters and published values that end up in a secret setting. */
final class SecretUses {
  private final Set<String> names = new TreeSet<>();

  private SecretUses() {}

  /** Returns {@code NAME} or {@code ID.NAME} for each, the job's children's included. */
  static Set<String> of(Plan plan) {
    SecretUses uses = new SecretUses();
    int known;
    do {
      known = uses.names.size();
      plan.family().forEach(uses::inJob);
    } while (uses.names.size() > known);
    return uses.names;
  }

  private void inJob(Plan plan) {
    for (Parameter parameter : plan.parameters()) {
      String name = parameter.name();
      if (parameter.secret() || SecretFinder.isSecretName(name)) {
        names.add(name);
      }
      if (parameter.defaultValue() != null) {
        inText(parameter.defaultValue(), names.contains(name));
      }
      plan.contexts()
          .values()
          .forEach(set -> inText(set.getOrDefault(name, ""), names.contains(name)));
    }
    plan.steps().forEach(step -> inValue(step.settings(), false));
  }

  private void inValue(Value value, boolean secret) {
    if (value instanceof Value.Fields record) {
      record.fields().values().forEach(field -> inValue(field, false));
    } else if (value instanceof Value.Items list) {
      list.items().forEach(item -> inValue(item, secret));
    } else if (value instanceof Value.Entries map) {
      map.entries()
          .forEach(
              (key, entry) ->
                  inValue(entry, names.contains(key) || SecretFinder.isSecretName(key)));
    } else if (value instanceof Value.Macros macros) {
      inText(macros.text(), secret || macros.type() == Secret.class);
    }
  }

  private void inText(String text, boolean secret) {
    // In a URL, each macro stands as its number, to see which lie in a password.
    List<Template.Macro> macros = new ArrayList<>();
    StringBuilder marked = new StringBuilder();
    for (Template.Part part : Template.parse(text).parts()) {
      if (part instanceof Template.Macro macro) {
        marked.append('<').append(macros.size()).append('>');
        macros.add(macro);
      } else if (part instanceof Template.Text plain) {
        marked.append(plain.text());
      }
    }
    String passwords =
        macros.isEmpty() ? "" : String.join(" ", UrlPasswords.findAll(marked.toString()));
    for (int index = 0; index < macros.size(); index++) {
      if (secret || passwords.contains("<" + index + ">")) {
        add(macros.get(index));
      }
    }
  }

  private void add(Template.Macro macro) {
    if (macro instanceof Template.Name name) {
      names.add(name.name());
    } else if (macro instanceof Template.Global global) {
      names.add(global.component() + "." + global.name());
    } else if (macro instanceof Template.Java java) {
      for (Reference reference : Reference.findAll(java.code())) {
        if (reference.variable().equals("context")) {
          names.add(reference.member());
        }
      }
    }
  }
}
