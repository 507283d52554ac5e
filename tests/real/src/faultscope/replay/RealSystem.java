package faultscope.replay;

import java.util.List;
import java.util.Map;

/** One run's share of a real system, which moves only when it is told to take a step. */
public interface RealSystem {
  /** The steps that can be tried now, with the system's own in the order that settles them. */
  List<Step> steps() throws Exception;

  /**
   * What can be seen now, keyed by JSON pointers into the model's facts. A key that does not start
   * with a slash is a note of something that the model has no word for.
   */
  Map<String, Object> facts() throws Exception;

  /** What an operator's tools print now, by the name of the tool. */
  Map<String, String> printouts() throws Exception;

  /** Leaves the servers fit for the next run. */
  void finish() throws Exception;
}
