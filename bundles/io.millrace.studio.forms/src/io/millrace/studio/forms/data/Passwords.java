package io.millrace.studio.forms.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.model.project.Project;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.eclipse.equinox.security.storage.ISecurePreferences;
import org.eclipse.equinox.security.storage.SecurePreferencesFactory;
import org.eclipse.equinox.security.storage.StorageException;
import org.eclipse.jface.dialogs.MessageDialog;

/**
 * A project's passwords in Eclipse's secure storage, each under the name of the environment
 * variable that brings it to a run. The storage is used on one thread, so a run sees what was typed
 * before.
 */
public final class Passwords {
  private static final ExecutorService STORAGE =
      Executors.newSingleThreadExecutor(
          work -> {
            Thread thread = new Thread(work, "Millrace passwords");
            thread.setDaemon(true);
            return thread;
          });
  private static final Map<Path, Set<String>> NAMES = new ConcurrentHashMap<>();

  /** What the storage refused, which lasts until the studio closes. */
  private static final Map<Path, Map<String, String>> UNSAVED = new ConcurrentHashMap<>();

  private Passwords() {}

  /** Starts to read the names, which needs no master password, for {@link #has}. */
  public static void prepare(Project project) {
    if (NAMES.putIfAbsent(project.root(), ConcurrentHashMap.newKeySet()) == null) {
      STORAGE.execute(() -> names(project).addAll(List.of(node(project).keys())));
    }
  }

  public static boolean has(Project project, String variable) {
    return names(project).contains(variable);
  }

  /** Stores a password in the background. */
  public static void put(Project project, String variable, String password) {
    names(project).add(variable);
    STORAGE.execute(
        () -> {
          unsaved(project).put(variable, password);
          try {
            node(project).put(variable, password, true);
            node(project).flush();
            unsaved(project).remove(variable);
          } catch (StorageException | IOException e) {
            String message = "The password is kept only until the studio closes. " + Ui.describe(e);
            Ui.later(() -> MessageDialog.openWarning(Ui.shell(), "Password Not Stored", message));
          }
        });
  }

  /** All of a project's passwords by variable. It may ask for the master password, and so waits. */
  public static Map<String, String> environment(Project project) throws IOException {
    try {
      return STORAGE.submit(() -> read(project)).get();
    } catch (ExecutionException e) {
      throw new IOException(
          "The stored passwords cannot be read. "
              + Ui.describe(requireNonNullElse(e.getCause(), e)),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped while reading the stored passwords.");
    }
  }

  private static Map<String, String> read(Project project) throws StorageException {
    Map<String, String> passwords = new HashMap<>(unsaved(project));
    ISecurePreferences node = node(project);
    for (String variable : node.keys()) {
      if (!passwords.containsKey(variable)) {
        passwords.put(variable, node.get(variable, ""));
      }
    }
    return passwords;
  }

  private static Set<String> names(Project project) {
    prepare(project);
    return requireNonNull(NAMES.get(project.root()));
  }

  private static Map<String, String> unsaved(Project project) {
    return UNSAVED.computeIfAbsent(project.root(), root -> new HashMap<>());
  }

  private static ISecurePreferences node(Project project) {
    // A node's name may hold only printable ASCII, and no slash.
    String folder = URLEncoder.encode(project.root().toString(), UTF_8);
    return SecurePreferencesFactory.getDefault().node("io.millrace").node(folder);
  }
}
