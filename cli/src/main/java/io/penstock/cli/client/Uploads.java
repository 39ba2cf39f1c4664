package io.penstock.cli.client;

import io.penstock.api.upload.OpenUpload;
import io.penstock.api.upload.Resend;
import io.penstock.api.upload.Upload;
import io.penstock.api.upload.UploadProgress;
import io.penstock.cli.http.Endpoint;

/** The calls that carry an input's bytes to the ingest service. */
public final class Uploads {
  private final Endpoint ingest;

  Uploads(Endpoint ingest) {
    this.ingest = ingest;
  }

  public Upload open(OpenUpload upload) {
    return ingest.post("/v1/uploads", upload).as(Upload.class);
  }

  public Upload resend(Resend resend) {
    return ingest.post("/v1/uploads/resends", resend).as(Upload.class);
  }

  public UploadProgress send(String id, long offset, byte[] part, int length) {
    return ingest
        .put("/v1/uploads/" + id + "?offset=" + offset, part, length)
        .as(UploadProgress.class);
  }

  public UploadProgress finish(String id) {
    return ingest.post("/v1/uploads/" + id + "/finish").as(UploadProgress.class);
  }
}
