package io.penstock.pe.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.penstock.api.job.JobState;
import io.penstock.api.job.Totals;
import io.penstock.api.upload.OpenUpload;
import io.penstock.core.block.BucketMap;
import io.penstock.core.catalog.Column;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.core.catalog.TableName;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.load.LoadPlan;
import io.penstock.core.record.Layout;
import io.penstock.core.record.RecordFormat;
import io.penstock.core.record.SessionCharset;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import io.penstock.pe.dictionary.Change;
import io.penstock.pe.dictionary.CountersEntry;
import io.penstock.pe.dictionary.DatabaseEntry;
import io.penstock.pe.dictionary.Dictionary;
import io.penstock.pe.dictionary.Entry;
import io.penstock.pe.dictionary.JobEntry;
import io.penstock.pe.dictionary.TableEntry;
import io.penstock.platform.load.BlockSet;
import io.penstock.platform.load.Checkpoint;
import io.penstock.platform.load.InputPosition;
import io.penstock.platform.load.LoadedBlocks;
import io.penstock.platform.load.UploadGrant;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class LoadRulesTest {
  private static final Instant NOW = Instant.EPOCH;
  private static final JobEntry.Purpose LOAD = purpose("t", "e1", "e2");
  private static final TableDefinition.Index KEY =
      new TableDefinition.Index(null, true, List.of(0));
  private static final Layout LAYOUT =
      new Layout(
          new RecordFormat(RecordFormat.Framing.TEXT, null),
          SessionCharset.UTF8,
          false,
          false,
          List.of());

  private final Dictionary dictionary = new Dictionary();
  private final AtomicLong storage = new AtomicLong(100);

  @BeforeEach
  void createTables() {
    put(new CountersEntry(1, 0, 0, List.of(0L)));
    put(new DatabaseEntry("d", "me"));
    put(new TableEntry(definition("t"), 1, 0, 0));
    put(new TableEntry(definition("u"), 2, 0, 0));
  }

  @Test
  void refusesBadNames() {
    assertRefused(ErrorCode.INVALID_ERROR_TABLES, purpose("t", "e", "E"));
    assertRefused(ErrorCode.INVALID_ERROR_TABLES, purpose("t", "t", "e2"));
    assertRefused(ErrorCode.NO_SUCH_OBJECT, purpose("missing", "e1", "e2"));
    assertRefused(ErrorCode.ERROR_TABLES_EXIST, purpose("t", "e1", "u"));
  }

  @Test
  void refusesRowsSecondaryIndexesAndEnforcedReferences() {
    put(new TableEntry(definition("t"), 1, 1, 0));
    assertRefused(ErrorCode.TABLE_NOT_EMPTY, LOAD);
    put(new TableEntry(definition("t").withSecondaryIndexes(List.of(KEY)), 1, 0, 0));
    assertRefused(ErrorCode.INDEXES_BAR_LOAD, LOAD);
    put(referencing(true));
    assertRefused(ErrorCode.INDEXES_BAR_LOAD, LOAD);
    put(referencing(false));
    assertThat(toResume(NOW)).isEmpty();
  }

  @Test
  void aRunningJobKeepsOthersOffItsThreeTables() {
    start(LOAD);
    assertRefused(ErrorCode.TABLE_BEING_LOADED, LOAD);
    assertRefused(ErrorCode.TABLE_BEING_LOADED, purpose("e1", "f1", "f2"));
    assertRefused(ErrorCode.ERROR_TABLES_EXIST, purpose("u", "f1", "e2"));
  }

  @Test
  void aJobInterruptedByARestartResumesOnlyWithItsOwnErrorTables() {
    start(LOAD);
    apply(change -> LoadRules.interruptAll(dictionary, change, NOW));
    assertRefused(ErrorCode.INVALID_ERROR_TABLES, purpose("t", "e2", "e1"));
    assertThat(toResume(NOW.plus(Duration.ofDays(400))))
        .map(JobEntry::state)
        .contains(JobState.INTERRUPTED);
  }

  @Test
  void aCompletedJobResumesUntilItIsReportedOrADayOld() {
    JobEntry job = complete(start(LOAD));
    assertThat(toResume(NOW)).contains(job);
    assertFails(ErrorCode.TABLE_NOT_EMPTY, () -> toResume(NOW.plus(Duration.ofDays(1))));
    put(job.asReported());
    assertRefused(ErrorCode.TABLE_NOT_EMPTY, LOAD);
  }

  @Test
  void anAbortedJobLeavesItsTablesFreeForANewOne() {
    JobEntry job = start(LOAD);
    Change abort = apply(change -> LoadRules.abort(dictionary, change, job, "why", 50, NOW));
    assertThat(abort.droppedStorage()).containsExactlyInAnyOrder(1L, 101L, 102L);
    assertThat(toResume(NOW)).isEmpty();
    assertFails(ErrorCode.LOAD_ENDED, () -> advance(checkpoint(1, 0, 10)));
    assertFails(
        ErrorCode.LOAD_ENDED,
        () -> LoadRules.abort(dictionary, new Change(), dictionary.requireJob(1), "", 51, NOW));
  }

  @Test
  void aCheckpointCountsOnceAndOnlyInOrder() {
    start(LOAD);
    advance(checkpoint(1, 0, 10));
    assertFails(ErrorCode.LOAD_ENDED, () -> advance(checkpoint(1, 0, 10)));
    assertFails(ErrorCode.LOAD_ENDED, () -> advance(checkpoint(1, 11, 20)));
    JobEntry.Progress progress = advance(checkpoint(1, 10, 25)).progress();
    assertThat(progress.totals().read()).isEqualTo(25);
    assertThat(progress.rows().shares().get(0).rows()).isEqualTo(25);
  }

  @Test
  void aNewAttemptFencesTheOldAndGoesOnFromItsCheckpoint() {
    start(LOAD);
    JobEntry resumed = advance(checkpoint(1, 0, 10)).nextAttempt(NOW);
    put(resumed);
    assertFails(ErrorCode.LOAD_ENDED, () -> advance(checkpoint(1, 10, 20)));
    UploadGrant grant = grant(resumed, upload(0, null), "t");
    assertThat(grant.attempt()).isEqualTo(2);
    assertThat(grant.resumeFrom()).isEqualTo(position(10));
  }

  @Test
  void noCheckpointFollowsEndLoading() {
    put(start(LOAD).moveTo(JobState.APPLYING, null, NOW));
    assertFails(ErrorCode.LOAD_ENDED, () -> advance(checkpoint(1, 0, 10)));
  }

  @Test
  void aCompletedJobTakesItsInputAgainButNoMoreRecords() {
    start(LOAD);
    JobEntry job = complete(advance(checkpoint(1, 0, 10)));
    assertThat(LoadRules.toAdvance(dictionary, checkpoint(1, 10, 10))).isEqualTo(job);
    assertFails(ErrorCode.TABLE_NOT_EMPTY, () -> advance(checkpoint(1, 10, 11)));
  }

  @Test
  void aFileSealedByAPauseIsSkippedUnlessItHasChanged() {
    JobEntry job =
        start(LOAD)
            .with(
                new JobEntry.Progress(
                    List.of(position(10)),
                    1,
                    Totals.ZERO,
                    BlockSet.EMPTY,
                    BlockSet.EMPTY,
                    Map.of()));
    assertThat(grant(job, upload(0, new OpenUpload.Fingerprint(10, 7)), "t").resumeFrom()).isNull();
    UploadGrant changed = grant(job, upload(0, new OpenUpload.Fingerprint(10, 8)), "t");
    assertThat(changed.input()).isOne();
    assertThat(changed.resumeFrom().records()).isZero();
  }

  @Test
  void refusesAnUploadForAnotherTableOrOutOfTurn() {
    JobEntry job = start(LOAD);
    assertFails(ErrorCode.INVALID_REQUEST, () -> grant(job, upload(0, null), "u"));
    assertFails(ErrorCode.INVALID_REQUEST, () -> grant(job, upload(1, null), "t"));
    assertFails(ErrorCode.INVALID_REQUEST, () -> grant(job, upload(-1, null), "t"));
  }

  @Test
  void blocksAreKeptFromTheOldestJobThatCanResume() {
    JobEntry first = start(LOAD);
    put(dictionary.counters().past(BlockSet.of(0, 4, 1, 1)));
    JobEntry second = start(purpose("u", "f1", "f2"));
    put(dictionary.counters().past(BlockSet.of(0, 8, 1, 1)));
    JobEntry completed = complete(first);
    assertThat(LoadRules.blockFloor(dictionary, NOW)).containsExactly(0L);
    put(completed.asReported());
    assertThat(LoadRules.blockFloor(dictionary, NOW)).containsExactly(5L);
    put(complete(second).asReported());
    assertThat(LoadRules.blockFloor(dictionary, NOW)).containsExactly(9L);
  }

  private JobEntry start(JobEntry.Purpose purpose) {
    apply(change -> LoadRules.start(dictionary, change, purpose, storage::incrementAndGet, NOW));
    return dictionary.requireJob(dictionary.counters().lastJob());
  }

  private JobEntry advance(Checkpoint checkpoint) {
    JobEntry job = LoadRules.advanced(LoadRules.toAdvance(dictionary, checkpoint), checkpoint, NOW);
    put(job);
    return job;
  }

  private JobEntry complete(JobEntry job) {
    JobEntry completed =
        job.moveTo(JobState.APPLYING, null, NOW).moveTo(JobState.COMPLETED, null, NOW);
    put(completed);
    put(dictionary.requireTable(job.purpose().table()).plusRows(10));
    return completed;
  }

  private Optional<JobEntry> toResume(Instant now) {
    return LoadRules.jobToResume(dictionary, LOAD, now);
  }

  private void put(Entry entry) {
    apply(change -> change.put(entry));
  }

  private Change apply(Consumer<Change> decision) {
    Change change = new Change();
    decision.accept(change);
    change.writes().forEach(dictionary::apply);
    return change;
  }

  private static UploadGrant grant(JobEntry job, OpenUpload upload, String table) {
    return LoadRules.grant(
        job, upload, new LoadPlan(definition(table), LAYOUT, List.of()), BucketMap.even(1));
  }

  private static OpenUpload upload(int input, OpenUpload.@Nullable Fingerprint whole) {
    return new OpenUpload(1, input, "in", whole, LAYOUT, "INSERT", 1, 99, 99, 0);
  }

  private static InputPosition position(long records) {
    return new InputPosition(
        "in", InputPosition.startOf(upload(0, null)).recipe(), records, 7, records, 0, 1, true);
  }

  private static Checkpoint checkpoint(int attempt, long from, long to) {
    return new Checkpoint(
        1,
        attempt,
        0,
        from,
        position(to),
        LAYOUT,
        new Totals(to - from, 0, 0, 0, 0, 0, 0, 0),
        new LoadedBlocks(BlockSet.of(0, from, to - from, 1), BlockSet.EMPTY, BlockSet.EMPTY),
        null);
  }

  private static JobEntry.Purpose purpose(String table, String errors1, String errors2) {
    return new JobEntry.Purpose(
        "fastload", "me", name(table), name(errors1), name(errors2), false, 0);
  }

  private static TableDefinition definition(String table) {
    return TableDefinition.plain(
        name(table), List.of(Column.of("k", DataType.of(Kind.INTEGER))), KEY);
  }

  private static TableEntry referencing(boolean enforced) {
    TableDefinition.ForeignKey key =
        new TableDefinition.ForeignKey(List.of(0), name("u"), List.of("k"), enforced);
    return new TableEntry(
        new TableDefinition(
            name("t"),
            true,
            definition("t").columns(),
            KEY,
            null,
            List.of(),
            List.of(),
            List.of(key)),
        1,
        0,
        0);
  }

  private static TableName name(String table) {
    return new TableName("d", table);
  }

  private void assertRefused(ErrorCode code, JobEntry.Purpose purpose) {
    assertFails(code, () -> LoadRules.jobToResume(dictionary, purpose, NOW));
  }

  private static void assertFails(ErrorCode code, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(PenstockException.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
