package io.millrace.support.spark;

import io.millrace.api.JobException;
import io.millrace.api.spread.Divisible;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Rows that are on Spark already, so that the engine's tasks take them where they are. */
public interface OnSpark extends Divisible.Whole {
  /** One element in each partition, which {@link Divisible#openPart} takes. */
  JavaRDD<Object> parts() throws IOException;

  @Override
  default List<? extends Serializable> divide(int wanted) {
    throw new JobException("only the spark engine can share out rows that are on Spark");
  }
}
