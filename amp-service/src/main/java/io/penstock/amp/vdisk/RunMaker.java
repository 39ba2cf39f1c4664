package io.penstock.amp.vdisk;

import io.penstock.schemas.RunRecipe;

/** Makes a run's blocks again from its recipe. */
public interface RunMaker {
  /** Fails unless they come out as {@code expected} says. */
  BlockFile make(RunRecipe recipe, RunContents expected) throws InterruptedException;
}
