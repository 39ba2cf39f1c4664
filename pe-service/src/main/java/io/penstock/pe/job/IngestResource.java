package io.penstock.pe.job;

import io.penstock.api.job.JobState;
import io.penstock.api.upload.OpenUpload;
import io.penstock.pe.session.Sessions;
import io.penstock.platform.http.Bearer;
import io.penstock.platform.load.Checkpoint;
import io.penstock.platform.load.UploadGrant;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** The calls that ingest-service makes for a client's upload. */
@Path("/internal/ingest")
public final class IngestResource {
  private final Sessions sessions;
  private final Jobs jobs;

  IngestResource(Sessions sessions, Jobs jobs) {
    this.sessions = sessions;
    this.jobs = jobs;
  }

  @POST
  @Path("/uploads")
  @Operation(hidden = true)
  public UploadGrant open(@HeaderParam(Bearer.ON_BEHALF_OF) String client, OpenUpload upload) {
    return jobs.attempt(sessions.require(client), upload.job()).open(upload);
  }

  @POST
  @Path("/checkpoints")
  @Operation(hidden = true)
  public JobState checkpoint(
      @HeaderParam(Bearer.ON_BEHALF_OF) String client, Checkpoint checkpoint) {
    return jobs.attempt(sessions.require(client), checkpoint.job()).checkpoint(checkpoint).state();
  }
}
