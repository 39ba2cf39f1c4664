package io.penstock.ingest.upload;

import io.penstock.api.job.JobState;
import io.penstock.api.upload.OpenUpload;
import io.penstock.api.upload.Upload;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.ingest.block.BlockSender;
import io.penstock.ingest.convert.Converters;
import io.penstock.platform.http.Bearer;
import io.penstock.platform.http.ServiceClient;
import io.penstock.platform.load.InputPosition;
import io.penstock.platform.load.UploadGrant;
import io.penstock.platform.service.Settings;
import io.penstock.platform.service.Threads;
import jakarta.inject.Singleton;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The uploads under way in this process. */
@Singleton
final class Uploads {
  // A killed client says no goodbye, so past this many the longest silent one makes room.
  private static final int MAX_OPEN = 128;

  private record Open(String client, RunningUpload upload) {}

  private final ServiceClient services;
  private final BlockSender sender;
  private final String pe;
  private final ExecutorService workers =
      Executors.newFixedThreadPool(
          Runtime.getRuntime().availableProcessors(), Threads.named("converter"));
  private final ExecutorService ledgers = Executors.newCachedThreadPool(Threads.named("ledger"));
  // Least recently used first. Guarded by this.
  private final Map<String, Open> byId = new LinkedHashMap<>(MAX_OPEN, 1, true);

  Uploads(ServiceClient services, BlockSender sender, Settings settings) {
    this.services = services;
    this.sender = sender;
    pe = settings.required("pe.url") + "/internal/ingest";
  }

  Upload open(String client, OpenUpload request) {
    if (request.firstRecord() < 1
        || request.lastRecord() < request.firstRecord()
        || request.errorLimit() < 1) {
      throw new PenstockException(
          ErrorCode.INVALID_REQUEST,
          "Records count from 1, the last cannot precede the first, and ERRLIMIT is at least 1.");
    }
    UploadGrant grant = services.call(pe + "/uploads", client, request, UploadGrant.class);
    InputPosition resumeFrom = grant.resumeFrom();
    if (resumeFrom == null) {
      return new Upload(null, 0);
    }
    RunningUpload upload =
        new RunningUpload(
            request,
            grant,
            new Converters(request, grant, sender, workers),
            checkpoint -> services.call(pe + "/checkpoints", client, checkpoint, JobState.class));
    String id = UUID.randomUUID().toString();
    register(id, new Open(client, upload));
    ledgers.execute(upload::keepLedger);
    return new Upload(id, resumeFrom.records());
  }

  private synchronized void register(String id, Open open) {
    for (Iterator<Open> others = byId.values().iterator(); others.hasNext(); ) {
      RunningUpload other = others.next().upload();
      if (byId.size() >= MAX_OPEN || other.job() == open.upload().job()) {
        other.abandon();
        others.remove();
      }
    }
    byId.put(id, open);
  }

  synchronized RunningUpload require(String client, String id) {
    Open open = byId.get(id);
    if (open == null || !Bearer.matches(client, open.client())) {
      throw new PenstockException(
          ErrorCode.NOT_AUTHENTICATED,
          "This session has no such upload; ingest-service may have restarted. Run the script again.");
    }
    return open.upload();
  }

  synchronized void forget(String id) {
    byId.remove(id);
  }
}
