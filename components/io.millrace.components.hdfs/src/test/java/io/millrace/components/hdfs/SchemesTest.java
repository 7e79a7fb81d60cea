package io.millrace.components.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.millrace.api.JobException;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.HadoopSession;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.Surroundings;
import io.millrace.support.hadoop.files.Listing;
import io.millrace.support.hadoop.files.OnDuplicate;
import io.millrace.support.hadoop.files.StagedFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits through each way to one HDFS, of which only its own has atomic renames. */
class SchemesTest extends OnHdfs {
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private HadoopSession session;

  @BeforeEach
  void logIn() throws IOException {
    Map<String, String> mounts = Map.of("fs.viewfs.mounttable.all.link./data", folder);
    session =
        new HadoopSession(
            new Cluster(HDFS.configDirectory().toString(), null, null, null, mounts),
            Surroundings.of(name -> null, workspace.path(""), notes::add));
  }

  @AfterEach
  void logOut() throws IOException {
    session.close();
  }

  private Location through(String scheme) {
    return session.locate(
        switch (scheme) {
          case "viewfs" -> "viewfs://all/data";
          case "webhdfs" -> folder.replace(HDFS.uri(), HDFS.webUri());
          default -> folder;
        });
  }

  private static StagedFiles holding(StagedFiles staged, String text, String... names)
      throws IOException {
    for (String name : names) {
      staged.create(name, OnDuplicate.REPLACE, true).write(text.getBytes(UTF_8));
    }
    staged.prepare();
    return staged;
  }

  private StagedFiles staged(Location directory, String text, String... names) throws IOException {
    return holding(new StagedFiles(directory, notes::add), text, names);
  }

  /** Returns whether each succeeded. */
  private static List<Boolean> commitAtOnce(List<StagedFiles> jobs) {
    Phaser start = new Phaser(jobs.size());
    List<CompletableFuture<Boolean>> commits = new ArrayList<>();
    for (StagedFiles job : jobs) {
      Supplier<Boolean> commit =
          () -> {
            start.arriveAndAwaitAdvance();
            try {
              job.commit();
              return true;
            } catch (JobException e) {
              job.abort();
              assertThat(e).hasMessageContaining("run the job again");
              return false;
            }
          };
      commits.add(CompletableFuture.supplyAsync(commit, task -> new Thread(task).start()));
    }
    return commits.stream().map(CompletableFuture::join).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"hdfs", "viewfs", "webhdfs"})
  void jobsThatCreateOneDirectoryAtOnceKeepAllFiles(String scheme) throws IOException {
    for (String day : List.of("a/1", "b/1", "b/2")) {
      Location directory = through(scheme).child(day);
      List<StagedFiles> jobs =
          List.of(
              staged(directory, "1", "x"),
              staged(directory, "2", "y", "sub/y"),
              staged(directory, "3", "z", "sub/z"));

      assertThat(commitAtOnce(jobs)).containsOnly(true);

      assertThat(HDFS.names(folder + "/" + day)).containsExactly("sub", "x", "y", "z");
      assertThat(HDFS.names(folder + "/" + day + "/sub")).containsExactly("y", "z");
    }
    assertThat(HDFS.names(folder)).containsExactly("a", "b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hdfs", "webhdfs"})
  void ofTwoAppendsAtOnceAtMostOneSucceeds(String scheme) throws IOException {
    Location file = through(scheme).child("f");
    HDFS.write(folder + "/f", "old");
    List<StagedFiles> jobs =
        List.of(staged(file.parent(), "old a", "f"), staged(file.parent(), "old b", "f"));
    for (StagedFiles job : jobs) {
      job.commitOnlyIf(
          () -> {
            if (assertDoesNotThrow(file::status).getLen() != 3) {
              throw new JobException("run the job again");
            }
          });
    }

    List<Boolean> succeeded = commitAtOnce(jobs);

    assertThat(succeeded).contains(false);
    assertThat(HDFS.read(folder + "/f"))
        .isEqualTo(succeeded.get(0) ? "old a" : succeeded.get(1) ? "old b" : "old");
    assertThat(HDFS.names(folder)).containsExactly("f");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hdfs", "viewfs", "webhdfs"})
  void aDirectoryIsReplacedWithItsRights(String scheme) throws IOException {
    HDFS.write(folder + "/t/old", "old");
    Path directory = new Path(folder + "/t");
    HDFS.files().setPermission(directory, new FsPermission("750"));

    holding(StagedFiles.replacing(through(scheme).child("t"), notes::add), "new", "a", "b")
        .commit();

    assertThat(HDFS.names(folder)).containsExactly("t");
    assertThat(HDFS.names(folder + "/t")).containsExactly("a", "b");
    assertThat(HDFS.files().getFileStatus(directory).getPermission()).hasToString("rwxr-x---");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hdfs", "webhdfs"})
  void twoReplacementsNeverMixTheirFiles(String scheme) throws IOException {
    Location directory = through(scheme).child("new/t");
    StagedFiles late = holding(StagedFiles.replacing(directory, notes::add), "late", "b");
    holding(StagedFiles.replacing(directory, notes::add), "early", "a").commit();

    assertThat(commitAtOnce(List.of(late))).containsExactly(false);
    assertThat(HDFS.names(folder + "/new/t")).containsExactly("a");
  }

  @Test
  void aFileThatAKillLeftSetAsideIsProtectedAndThenReplaced() throws IOException {
    String elsewhere = folder + "/.millrace-0-1-a.swap";
    HDFS.write(elsewhere + "/f", "old new");
    HDFS.write(elsewhere + "/.millrace-old", "old");
    assertThat(commitAtOnce(List.of(staged(through("webhdfs"), "", "f")))).containsExactly(false);

    HDFS.files().setTimes(new Path(elsewhere), 1, 1);
    staged(through("webhdfs"), "", "g").commit();

    assertThat(HDFS.names(folder)).containsExactly("f", "g");
    assertThat(HDFS.read(folder + "/f")).isEqualTo("old new");
  }

  @Test
  void aSealThatAnObjectStoreDidNotFinishPublishesNothing() throws IOException {
    for (String half : List.of(".commit", ".tmp")) {
      HDFS.write(folder + "/.millrace-0-1-a" + half + "/part" + half, "1");
      HDFS.files().setTimes(new Path(folder + "/.millrace-0-1-a" + half), 1, 1);
    }

    staged(through("webhdfs"), "", "g").commit();

    assertThat(HDFS.names(folder)).containsExactly("g");
  }

  @Test
  void anAppendSeesTheOldHeaderWhereAnOpenFileCannotBeRead() throws IOException {
    HDFS.write(folder + "/f.csv", "id\n1");
    workspace
        .env("HADOOP_USER_NAME", System.getProperty("user.name"))
        .env("W", through("webhdfs").toString())
        .run(
            """
            components:
              rows: {type: FixedFlowInput, schema: {id: int}, rows: [[2]]}
              write: {type: FileOutputDelimited, from: rows, path: '${env:W}/f.csv', append: true}
            """)
        .succeeds();

    assertThat(HDFS.read(folder + "/f.csv")).isEqualTo("id\n1\n2\n");
  }

  @Test
  void aLargeFileIsReadFromAnyPosition() throws IOException {
    byte[] content = new byte[14 << 20];
    new Random(1).nextBytes(content);
    HDFS.write(folder + "/f", content);

    try (InputStream in = Listing.files(through("hdfs"), Listing.Scope.DATA).get(0).open()) {
      in.skipNBytes(5 << 20);
      assertThat(in.readNBytes(9)).isEqualTo(Arrays.copyOfRange(content, 5 << 20, (5 << 20) + 9));
      in.skipNBytes(content.length - (5 << 20) - 29);
      assertThat(in.readAllBytes())
          .isEqualTo(Arrays.copyOfRange(content, content.length - 20, content.length));
    }
  }

  @Test
  void aReplacedDirectoryKeepsItsQuotaAndPolicy() throws IOException {
    Path directory = new Path(folder + "/t");
    HDFS.files().mkdirs(directory);
    HDFS.files().setQuota(directory, 50, -1);
    HDFS.files().setStoragePolicy(directory, "WARM");

    holding(StagedFiles.replacing(through("viewfs").child("t"), notes::add), "", "a").commit();

    assertThat(HDFS.files().getQuotaUsage(directory).getQuota()).isEqualTo(50);
    assertThat(HDFS.files().getStoragePolicy(directory).getName()).isEqualTo("WARM");
  }

  @Test
  void aFileGetsTheGroupAndAclOfItsOwnFolder() throws IOException {
    Path subfolder = new Path(folder + "/sub");
    HDFS.files().mkdirs(subfolder);
    HDFS.files().setOwner(subfolder, null, "payroll");
    HDFS.files()
        .modifyAclEntries(new Path(folder), AclEntry.parseAclSpec("default:user:guest:r-x", true));

    staged(through("hdfs"), "", "sub/f").commit();

    AclStatus file = HDFS.files().getAclStatus(new Path(subfolder, "f"));
    assertThat(file.getGroup()).isEqualTo("payroll");
    assertThat(file.getEntries()).isEmpty();
  }
}
