package io.penstock.core.sort;

import io.penstock.core.block.BlockBuilder;
import io.penstock.core.block.BlockCursor;
import io.penstock.core.block.EntryCursor;
import io.penstock.core.block.EntrySink;
import io.penstock.core.block.ForwardingCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Entries in memory: their bytes stay in pages while their keys and addresses are sorted. */
final class SortBuffer implements EntrySink {
  /** Addresses are ints, which bounds what one buffer holds. */
  static final long MAX_BYTES = 1L << 30;

  private static final int PAGE_BITS = 18;
  private static final int PAGE_BYTES = 1 << PAGE_BITS;
  // A key and an address, in arrays that may be half empty, and again while sorting.
  private static final int INDEX_BYTES = 3 * (Long.BYTES + Integer.BYTES);
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;
  private static final int LOOK_AHEAD = 32;

  private final TieBreak ties;
  private final List<BlockBuilder> pages = new ArrayList<>();
  private int pageNumber = -1;
  private long[] keys = new long[256];
  private int[] addresses = new int[256];
  private int count;
  private long bytes;

  SortBuffer(TieBreak ties) {
    this.ties = ties;
  }

  @Override
  public void add(long key, long id, byte[] row, int offset, int length) {
    int room = length + BlockBuilder.MAX_OVERHEAD_BYTES;
    if (pageNumber < 0 || pages.get(pageNumber).size() + room > PAGE_BYTES) {
      turnPage(room);
    }
    if (count == keys.length) {
      keys = Arrays.copyOf(keys, 2 * count);
      addresses = Arrays.copyOf(addresses, 2 * count);
    }
    BlockBuilder page = pages.get(pageNumber);
    keys[count] = key;
    addresses[count++] = pageNumber << PAGE_BITS | page.size();
    page.add(key, id, row, offset, length);
  }

  private void turnPage(int room) {
    int capacity = Math.max(PAGE_BYTES, room);
    if (++pageNumber == pages.size()) {
      pages.add(new BlockBuilder(capacity));
    }
    bytes += capacity;
  }

  long bytes() {
    return bytes + (long) count * INDEX_BYTES;
  }

  /** Empties the buffer, keeping its pages for the next entries. */
  void clear() {
    pages.removeIf(page -> page.size() > PAGE_BYTES);
    pages.forEach(BlockBuilder::clear);
    pageNumber = -1;
    count = 0;
    bytes = 0;
  }

  EntryCursor sorted() {
    sortByKey();
    return new Sorted();
  }

  /** A radix sort that passes over the digits in which all keys agree. */
  private void sortByKey() {
    long varying = 0;
    for (int i = 1; i < count; i++) {
      varying |= keys[i] ^ keys[0];
    }
    long[] otherKeys = new long[count];
    int[] otherAddresses = new int[count];
    for (int shift = 0; shift < Long.SIZE; shift += DIGIT_BITS) {
      if ((varying >>> shift & (DIGITS - 1)) != 0) {
        scatter(shift, otherKeys, otherAddresses);
        long[] oldKeys = keys;
        int[] oldAddresses = addresses;
        keys = otherKeys;
        addresses = otherAddresses;
        otherKeys = oldKeys;
        otherAddresses = oldAddresses;
      }
    }
  }

  private void scatter(int shift, long[] toKeys, int[] toAddresses) {
    int[] starts = new int[DIGITS + 1];
    for (int i = 0; i < count; i++) {
      starts[(int) (keys[i] >>> shift & (DIGITS - 1)) + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
      starts[digit] += starts[digit - 1];
    }
    for (int i = 0; i < count; i++) {
      int to = starts[(int) (keys[i] >>> shift & (DIGITS - 1))]++;
      toKeys[to] = keys[i];
      toAddresses[to] = addresses[i];
    }
  }

  /** Walks the entries in key order, settling each group of equal keys as it gets there. */
  private final class Sorted extends ForwardingCursor {
    private final byte[][] pageBytes =
        pages.stream().map(page -> page.view().array()).toArray(byte[][]::new);
    private final BlockCursor entry = new BlockCursor(() -> null);
    private final BlockCursor other = new BlockCursor(() -> null);
    private int position;
    private int settled;

    @SuppressWarnings("unused") // Only written, so that the reads in fetchAhead are not elided.
    private int fetched;

    @Override
    public boolean next() {
      if (position == count) {
        return false;
      }
      if (position % LOOK_AHEAD == 0) {
        fetchAhead();
      }
      if (position == settled) {
        settleGroup();
      }
      read(addresses[position++], entry);
      return true;
    }

    /** Sorted entries lie all over the heap. Touching a batch lets their cache misses overlap. */
    private void fetchAhead() {
      int sum = 0;
      for (int i = position; i < Math.min(count, position + LOOK_AHEAD); i++) {
        byte[] page = pageBytes[addresses[i] >>> PAGE_BITS];
        int start = addresses[i] & (PAGE_BYTES - 1);
        sum +=
            page[start]
                + page[(start + 64) & (PAGE_BYTES - 1)]
                + page[(start + 112) & (PAGE_BYTES - 1)];
      }
      fetched = sum;
    }

    private void settleGroup() {
      do {
        settled++;
      } while (settled < count && keys[settled] == keys[position]);
      if (settled - position > 1) {
        Integer[] group = new Integer[settled - position];
        Arrays.setAll(group, i -> addresses[position + i]);
        Arrays.sort(group, (a, b) -> ties.compareEntries(read(a, entry), read(b, other)));
        for (int i = 0; i < group.length; i++) {
          addresses[position + i] = group[i];
        }
      }
    }

    private BlockCursor read(int address, BlockCursor into) {
      into.readAt(pageBytes[address >>> PAGE_BITS], address & (PAGE_BYTES - 1));
      return into;
    }

    @Override
    protected EntryCursor current() {
      return entry;
    }
  }
}
