package faultscope.replay;

import java.util.List;
import java.util.Map;

/** A scenario to replay. */
public record Run(String name, List<String> fixes, Map<String, Integer> config, Script script) {

  /** A run whose steps are written with semicolons between them. */
  public static Run written(String name, Map<String, Integer> config, String steps) {
    return new Run(name, List.of(), config, Script.written(steps));
  }

  public static Run random(
      int seed, Map<String, Integer> config, int length, Map<String, Integer> weights) {
    Script script = Script.random(seed, length, weights);
    return new Run("random-" + seed, List.of(), config, script);
  }

  public Run under(List<String> fixes) {
    return new Run(name, fixes, config, script);
  }

  /** The same run, and then more steps. */
  public Run then(String steps) {
    Script longer =
        (system, player) -> {
          script.play(system, player);
          Script.written(steps).play(system, player);
        };
    return new Run(name, fixes, config, longer);
  }

  /** Such as {@code two-crashes+skip-empty-range}. */
  String title() {
    return fixes.stream().reduce(name, (title, fix) -> title + "+" + fix);
  }
}
