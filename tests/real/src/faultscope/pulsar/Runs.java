package faultscope.pulsar;

import faultscope.replay.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What is replayed on Pulsar. */
final class Runs {
  /** The fixes of the model that each release has built in. */
  private static final Map<String, List<String>> BUILT_IN =
      Map.of("4.0.1", List.of(), "4.0.7", List.of("op-id", "register-once"));

  private static final Map<String, Integer> TWO = Map.of("consumers", 2);
  private static final Map<String, Integer> THREE = Map.of("consumers", 3);

  private static final String OLD_CHECK_AFTER_A_DELIVERY =
      """
      connect c1; read; connect c2; publish; read; complete; read; publish; check; recheck; claim;
      complete; settle
      """;

  private static final List<Run> STORIES =
      List.of(
          Run.written("healthy", TWO, "connect c1; settle; print; publish; settle; ack; print"),
          Run.written(
              "issue-1",
              TWO,
              "connect c1; settle; "
                  + "connect c2; settle; disconnect c2; settle; ".repeat(10)
                  + "print; publish; settle; print"),
          Run.written(
              "issue-2",
              TWO,
              "connect c1; read; connect c2; read; publish; check; recheck; claim; settle"),
          Run.written("issue-2-after-a-delivery", TWO, OLD_CHECK_AFTER_A_DELIVERY),
          Run.written(
              "issue-2-without-a-switch",
              TWO,
              """
              connect c1; read; check; enqueue; publish; recheck; notify; complete; read; claim;
              complete; settle
              """),
          Run.written(
              "issue-3",
              TWO,
              "connect c1; read; check; publish; enqueue; recheck; claim; settle; print"),
          Run.written("stale-check-queues", TWO, "connect c1; read; connect c2; read; settle"),
          Run.written("last-consumer-gone", TWO, "connect c1; read; disconnect c1; settle"),
          Run.written(
              "failover",
              TWO,
              "connect c1; publish; settle; ack; publish; settle; connect c2; settle"));

  private static final int RANDOM_RUNS = Integer.getInteger("seeds", 16);
  private static final int RANDOM_STEPS = 50;
  private static final Map<String, Integer> WEIGHTS =
      Map.ofEntries(
          Map.entry("connect", 3),
          Map.entry("disconnect", 2),
          Map.entry("publish", 2),
          Map.entry("ack", 3),
          Map.entry("read", 12),
          Map.entry("check", 4),
          Map.entry("enqueue", 4),
          Map.entry("recheck", 4),
          Map.entry("claim", 4),
          Map.entry("notify", 8),
          Map.entry("complete", 8));

  private Runs() {}

  static List<Run> of(String release) {
    List<Run> runs = new ArrayList<>(STORIES);
    for (int seed = 1; seed <= RANDOM_RUNS; seed++) {
      runs.add(Run.random(seed, seed % 2 == 0 ? TWO : THREE, RANDOM_STEPS, WEIGHTS));
    }
    runs.replaceAll(run -> run.under(BUILT_IN.get(release)));
    if (BUILT_IN.get(release).isEmpty()) {
      // Shows that a repeated delivery would be noticed.
      Run control = Run.written("issue-2-after-a-delivery", TWO, OLD_CHECK_AFTER_A_DELIVERY);
      runs.add(control.under(List.of("copy-position")));
    }
    return runs;
  }
}
