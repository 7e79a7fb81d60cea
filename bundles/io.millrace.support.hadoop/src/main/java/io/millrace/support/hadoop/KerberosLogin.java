package io.millrace.support.hadoop;

import io.millrace.api.JobException;
import io.millrace.api.settings.Secret;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.security.auth.RefreshFailedException;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/** A subject whose ticket is replaced before it expires, for as long as the login is open. */
public final class KerberosLogin implements AutoCloseable {
  private static final long SOONEST_RENEWAL_MILLIS = 500;

  private final KerberosCredentials credentials;
  private final Surroundings surroundings;
  private final Subject subject;
  private final ScheduledExecutorService renewals =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "millrace-kerberos");
            thread.setDaemon(true);
            return thread;
          });
  private KerberosTicket ticket;
  private boolean warned;

  /**
   * Logs in.
   *
   * @throws JobException naming the likely cause
   */
  public KerberosLogin(Kerberos settings, Surroundings surroundings) {
    this.surroundings = surroundings;
    credentials = new KerberosCredentials(settings, surroundings);
    try {
      subject = logIn();
    } catch (LoginException e) {
      throw new JobException(credentials.explain(e), e);
    }
    ticket = ticketOf(subject);
    scheduleRenewal();
  }

  public Subject subject() {
    return subject;
  }

  @Nullable Path keytab() {
    return credentials.keytab();
  }

  private Subject logIn() throws LoginException {
    AppConfigurationEntry module =
        new AppConfigurationEntry(
            "com.sun.security.auth.module.Krb5LoginModule",
            LoginModuleControlFlag.REQUIRED,
            credentials.loginOptions());
    Configuration configuration =
        new Configuration() {
          @Override
          public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
            return new AppConfigurationEntry[] {module};
          }
        };
    LoginContext login = new LoginContext("millrace", null, this::answer, configuration);
    login.login();
    return login.getSubject();
  }

  private void answer(Callback[] questions) throws UnsupportedCallbackException {
    for (Callback question : questions) {
      Secret password = credentials.password();
      if (password == null || !(question instanceof PasswordCallback prompt)) {
        throw new UnsupportedCallbackException(question);
      }
      prompt.setPassword(password.reveal().toCharArray());
    }
  }

  private static KerberosTicket ticketOf(Subject subject) {
    return subject.getPrivateCredentials(KerberosTicket.class).stream()
        .filter(ticket -> ticket.getServer().getName().startsWith("krbtgt/"))
        .findFirst()
        .orElseThrow();
  }

  /** At half of the time left, so that a KDC which is down is tried several more times. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
  private void scheduleRenewal() {
    long left = end(ticket).toEpochMilli() - System.currentTimeMillis();
    long delay = left > 0 ? Math.max(SOONEST_RENEWAL_MILLIS, left / 2) : 10_000;
    renewals.schedule(this::renew, delay, TimeUnit.MILLISECONDS);
  }

  /** The JDK destroys a ticket that it finds expired. */
  private static Instant end(KerberosTicket ticket) {
    return ticket.isDestroyed() ? Instant.EPOCH : ticket.getEndTime().toInstant();
  }

  private void renew() {
    Instant oldEnd = end(ticket);
    String trouble = "the ticket cannot be extended; run kinit again, or use a keytab";
    try {
      KerberosTicket fresh = ticketOf(logIn());
      if (fresh.getClient().equals(subject.getPrincipals().iterator().next())
          && end(fresh).isAfter(oldEnd)) {
        replaceTicket(fresh);
      }
    } catch (LoginException e) {
      trouble = credentials.explain(e);
    }
    // A cache that nobody has refreshed gives the same ticket again, which the KDC may extend.
    if (!end(ticket).isAfter(oldEnd) && ticket.isRenewable()) {
      try {
        ticket.refresh();
      } catch (RefreshFailedException e) {
        trouble += " (" + e.getMessage() + ")";
      }
    }
    boolean renewed = end(ticket).isAfter(oldEnd);
    if (!renewed && !warned) {
      surroundings.warn("warning: the Kerberos ticket ends at " + oldEnd + ", and " + trouble);
    }
    warned = !renewed;
    scheduleRenewal();
  }

  /** The JDK takes the first ticket that fits, so the old ones go, services' tickets included. */
  private void replaceTicket(KerberosTicket fresh) {
    Set<Object> held = subject.getPrivateCredentials();
    synchronized (held) {
      held.removeIf(KerberosTicket.class::isInstance);
      held.add(fresh);
    }
    ticket = fresh;
  }

  @Override
  public void close() {
    renewals.shutdownNow();
  }
}
