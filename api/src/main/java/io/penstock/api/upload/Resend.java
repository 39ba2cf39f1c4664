package io.penstock.api.upload;

/**
 * The body of {@code POST /v1/uploads/resends}: an input of a completed job, about to be sent
 * again. Key clashes are found where only converted rows exist, so this is how their rejects get
 * the original text. It is open to the session that ended the load, until that acknowledges it.
 *
 * @param input a position in the job's inputs, from 0
 */
public record Resend(long job, int input) {}
