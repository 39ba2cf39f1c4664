package io.penstock.core.block;

/** A cursor that is always on the entry that some other cursor is on. */
public abstract class ForwardingCursor implements EntryCursor {
  protected abstract EntryCursor current();

  @Override
  public final long key() {
    return current().key();
  }

  @Override
  public final long id() {
    return current().id();
  }

  @Override
  public final byte[] bytes() {
    return current().bytes();
  }

  @Override
  public final int offset() {
    return current().offset();
  }

  @Override
  public final int length() {
    return current().length();
  }
}
