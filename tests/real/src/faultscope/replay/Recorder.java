package faultscope.replay;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Replays runs on one release, and writes down what it did. See docs/real-systems.md. */
public final class Recorder {
  private static final Gson JSON = new GsonBuilder().serializeNulls().create();

  /** Sets the real system up as the model's first state. */
  public interface Starter {
    RealSystem start(Run run) throws Exception;
  }

  private record Opening(
      String run,
      String protocol,
      List<String> fixes,
      Map<String, Integer> config,
      Map<String, Object> facts) {}

  private record Taken(
      String step, boolean applied, Map<String, Object> changed, List<String> unseen) {}

  private final String protocol;
  private final Path folder;
  private final List<String> lines = new ArrayList<>();
  private Map<String, Object> facts;

  public Recorder(String protocol, Path folder) {
    this.protocol = protocol;
    this.folder = folder;
  }

  /** Replays each run whose title the system property {@code runs} matches; all by default. */
  public void record(List<Run> runs, Starter starter) throws Exception {
    Files.createDirectories(folder);
    for (Run run : runs) {
      if (run.title().matches(System.getProperty("runs", ".*"))) {
        System.out.println(folder.getFileName() + ": " + run.title());
        RealSystem system = starter.start(run);
        replay(run, system);
        system.finish();
      }
    }
    Files.write(folder.resolve("runs.jsonl"), lines);
  }

  private void replay(Run run, RealSystem system) throws Exception {
    facts = new TreeMap<>(system.facts());
    Map<String, Integer> config = new TreeMap<>(run.config());
    lines.add(JSON.toJson(new Opening(run.title(), protocol, run.fixes(), config, facts)));
    int start = lines.size();
    Script.Player player =
        step -> {
          if (step.equals("print")) {
            save(run.title() + ".step-" + (lines.size() - start), system.printouts());
          } else {
            note(step, take(system, step), system.facts());
          }
        };
    run.script().play(system, player);
  }

  private static boolean take(RealSystem system, String text) throws Exception {
    if (text.equals("settle")) {
      boolean moved;
      do {
        moved = takeFirstSystemStep(system);
      } while (moved);
      return true;
    }
    for (Step step : system.steps()) {
      if (step.text().equals(text)) {
        return step.attempt().call();
      }
    }
    return false;
  }

  private static boolean takeFirstSystemStep(RealSystem system) throws Exception {
    for (Step step : system.steps()) {
      if (step.kind() == Step.Kind.SYSTEM && step.attempt().call()) {
        return true;
      }
    }
    return false;
  }

  private void note(String step, boolean applied, Map<String, Object> now) {
    Map<String, Object> changed = new TreeMap<>(now);
    changed
        .keySet()
        .removeIf(key -> facts.containsKey(key) && Objects.equals(facts.get(key), now.get(key)));
    List<String> unseen = facts.keySet().stream().filter(key -> !now.containsKey(key)).toList();
    lines.add(JSON.toJson(new Taken(step, applied, changed, unseen)));
    facts = new TreeMap<>(now);
  }

  private void save(String state, Map<String, String> printouts) throws IOException {
    for (var printout : printouts.entrySet()) {
      Path file = folder.resolve(state + "." + printout.getKey() + ".txt");
      Files.writeString(file, printout.getValue());
    }
  }
}
