package io.millrace.support.hadoop.files;

import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.QuotaUsage;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;

/** Gives a new folder what HDFS's keepers have set on the one that it replaces. */
final class FolderPolicies {
  private FolderPolicies() {}

  static void copy(Location from, Location to, Consumer<String> notes) throws IOException {
    Location real = from.inResolvedParent();
    if (!(real.files() instanceof DistributedFileSystem hdfs)
        || !(real.status() instanceof HdfsFileStatus old)) {
      return;
    }
    Path successor = to.inResolvedParent().path();
    try {
      if (old.isErasureCoded()) {
        hdfs.setErasureCodingPolicy(successor, old.getErasureCodingPolicy().getName());
      }
      if (old.getStoragePolicy() != HdfsConstants.BLOCK_STORAGE_POLICY_ID_UNSPECIFIED) {
        hdfs.setStoragePolicy(successor, hdfs.getStoragePolicy(real.path()).getName());
      }
      QuotaUsage quotas = hdfs.getQuotaUsage(real.path());
      if (quotas.getQuota() >= 0 || quotas.getSpaceQuota() >= 0) {
        hdfs.setQuota(successor, quotas.getQuota(), quotas.getSpaceQuota());
      }
    } catch (AccessControlException e) {
      notes.accept(
          "if "
              + from
              + " has quotas or policies, its successor lacks some: "
              + HadoopFailures.reason(e));
    }
  }
}
