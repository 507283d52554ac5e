package faultscope.hbase;

import faultscope.replay.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What is replayed on HBase. */
final class Runs {
  private static final Map<String, Integer> ONE_REGION = Map.of("regions", 1, "servers", 2);
  private static final Map<String, Integer> TWO_REGIONS = Map.of("regions", 2, "servers", 2);

  private static final List<List<String>> FIXES =
      List.of(
          List.of(),
          List.of("skip-empty-range"),
          List.of("never-increment"),
          List.of("step-over-hole"));

  private static final String TWO_CRASHES =
      "put a; settle; crash rs1; open a rs1; confirm a; crash rs1; settle; put a; settle";

  private static final List<Run> STORIES =
      List.of(
          Run.written("two-crashes", ONE_REGION, TWO_CRASHES),
          Run.written(
              "race-won", ONE_REGION, "put a; crash rs1; settle; crash rs1; settle; put a; settle"),
          Run.written(
              "flush-then-crash",
              ONE_REGION,
              "put a; ship rs1.1; flush a; crash rs1; settle; put a; settle"),
          Run.written(
              "crash-while-opening",
              ONE_REGION,
              "put a; settle; crash rs1; open a rs1; crash rs1; settle; put a; settle"),
          Run.written(
              "overtaking",
              ONE_REGION,
              """
              put a; crash rs1; open a rs1; crash rs1; open a rs1; confirm a; claim rs1.2 rs1;
              ship rs1.2; ship rs1.3; put a; ship rs1.3; settle
              """),
          Run.written(
              "graceful-restarts",
              ONE_REGION,
              """
              put a; restart rs1; open a rs1; confirm a; restart rs1; open a rs1; confirm a;
              restart rs1; settle; put a; settle
              """),
          Run.written(
              "cascade",
              TWO_REGIONS,
              TWO_CRASHES + "; move b rs1; settle; put b; move b rs2; settle; put b; settle"));

  private static final String MOVE =
      "put a; move a rs2; open a rs2; confirm a; ship rs2.1; put a; ship rs2.1";

  private static final String OPENING =
      "move a rs2; settle; move a rs1; ship rs2.1; open a rs1; ship rs1.1";

  private static final int RANDOM_RUNS = Integer.getInteger("seeds", 16);
  private static final int RANDOM_STEPS = 30;
  private static final Map<String, Integer> WEIGHTS =
      Map.ofEntries(
          Map.entry("put", 4),
          Map.entry("flush", 2),
          Map.entry("move", 2),
          Map.entry("restart", 1),
          Map.entry("crash", 2),
          Map.entry("open", 8),
          Map.entry("confirm", 6),
          Map.entry("claim", 6),
          Map.entry("ship", 10));

  private Runs() {}

  static List<Run> all() {
    List<Run> runs = new ArrayList<>();
    for (Run story : STORIES) {
      for (List<String> fixes : FIXES) {
        runs.add(fixes.isEmpty() ? story.then("print") : story.under(fixes));
      }
    }
    runs.add(Run.written("move", ONE_REGION, MOVE).then("print"));
    runs.add(Run.written("move", ONE_REGION, MOVE).under(List.of("skip-check")));
    runs.add(Run.written("opening", ONE_REGION, OPENING).then("print"));
    for (int seed = 1; seed <= RANDOM_RUNS; seed++) {
      Map<String, Integer> config = seed % 3 == 0 ? TWO_REGIONS : ONE_REGION;
      Run run = Run.random(seed, config, RANDOM_STEPS, WEIGHTS);
      runs.add(run.under(FIXES.get(seed % FIXES.size())));
    }
    return runs;
  }
}
