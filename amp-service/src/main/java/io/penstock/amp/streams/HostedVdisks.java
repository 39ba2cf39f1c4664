package io.penstock.amp.streams;

import io.penstock.amp.vdisk.Vdisk;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The vdisks of the AMPs that this process runs at the moment. */
@Singleton
public final class HostedVdisks {
  private final Map<Integer, Vdisk> byAmp = new ConcurrentHashMap<>();

  public Vdisk require(int amp) {
    Vdisk vdisk = byAmp.get(amp);
    if (vdisk == null) {
      throw new PenstockException(
          ErrorCode.UNAVAILABLE, "AMP " + amp + " is restoring or has moved. Try again.");
    }
    return vdisk;
  }

  void add(int amp, Vdisk vdisk) {
    byAmp.put(amp, vdisk);
  }

  void remove(int amp, Vdisk vdisk) {
    byAmp.remove(amp, vdisk);
  }
}
