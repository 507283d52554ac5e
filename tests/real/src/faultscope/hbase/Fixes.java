package faultscope.hbase;

import java.util.Arrays;
import java.util.List;

/** The model's fixes, made at the place where HBase's checker looks an id up in the barriers. */
public final class Fixes {
  private static final int BEFORE_FIRST_BARRIER = -1;

  private static volatile List<String> applied = List.of();

  private Fixes() {}

  static void apply(List<String> fixes) {
    applied = fixes;
  }

  /** Takes the place of the checker's call to {@link Arrays#binarySearch(long[], long)}. */
  public static int findBarrier(long[] barriers, long id) {
    if (applied.contains("skip-check")) {
      return BEFORE_FIRST_BARRIER;
    }
    int hit = Arrays.binarySearch(barriers, id);
    if (hit < 1) {
      return hit;
    }
    boolean emptyRange = barriers[hit] - barriers[hit - 1] == 1;
    if (applied.contains("never-increment") || applied.contains("skip-empty-range") && emptyRange) {
      return hit - 1;
    }
    if (applied.contains("step-over-hole")) {
      // The array is this one check's own, and the checker waits for one less than it holds.
      barriers[hit]--;
    }
    return hit;
  }
}
