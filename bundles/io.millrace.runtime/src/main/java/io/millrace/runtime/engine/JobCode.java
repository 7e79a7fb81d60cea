package io.millrace.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.millrace.runtime.JobLoader;
import io.millrace.runtime.job.Job;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** A job's classes, on their way to a task. Each process loads them once. */
public record JobCode(String id, String mainClass, Map<String, byte[]> classes)
    implements Serializable {
  private static final Map<String, SoftReference<Job>> LOADED = new ConcurrentHashMap<>();
  private static final Map<Job, String> IDS = Collections.synchronizedMap(new WeakHashMap<>());

  public static JobCode of(Job job) {
    String id = IDS.computeIfAbsent(job, unused -> UUID.randomUUID().toString());
    LOADED.values().removeIf(known -> known.get() == null);
    LOADED.put(id, new SoftReference<>(job));
    // An exported job's classes are in its jar, which the tasks have.
    return new JobCode(
        id,
        job.getClass().getName(),
        job.getClass().getClassLoader() instanceof JobLoader loader ? loader.classes() : Map.of());
  }

  public Job load() {
    synchronized (LOADED) {
      SoftReference<Job> known = LOADED.get(id);
      Job job = known == null ? null : known.get();
      if (job == null) {
        job = new JobLoader(classes, requireNonNull(JobCode.class.getClassLoader())).job(mainClass);
        LOADED.put(id, new SoftReference<>(job));
      }
      return job;
    }
  }
}
