package faultscope.replay;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Chooses a run's steps. It never asks the model, so a record owes nothing to it. */
public interface Script {
  /** Takes a step on the real system, and records it. {@code print} saves what its tools print. */
  interface Player {
    void take(String step) throws Exception;
  }

  void play(RealSystem system, Player player) throws Exception;

  static Script written(String steps) {
    return (system, player) -> {
      for (String step : steps.split(";")) {
        player.take(step.strip());
      }
    };
  }

  /** Draws a verb by its weight, then one of its steps, and at the end settles. */
  static Script random(int seed, int length, Map<String, Integer> weights) {
    return (system, player) -> {
      Random random = new Random(seed);
      for (int i = 0; i < length; i++) {
        List<Step> steps = system.steps();
        List<String> verbs =
            steps.stream()
                .map(Step::verb)
                .distinct()
                .flatMap(verb -> Collections.nCopies(weights.get(verb), verb).stream())
                .toList();
        String verb = verbs.get(random.nextInt(verbs.size()));
        List<Step> choices = steps.stream().filter(step -> step.verb().equals(verb)).toList();
        player.take(choices.get(random.nextInt(choices.size())).text());
      }
      player.take("settle");
    };
  }
}
