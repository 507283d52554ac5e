package faultscope.replay;

import java.util.concurrent.Callable;

/** A step in the model's words. Its attempt is false if the real system refuses it. */
public record Step(String text, Kind kind, Callable<Boolean> attempt) {
  /** Who acts. */
  public enum Kind {
    USER,
    FAULT,
    SYSTEM
  }

  /** Work that the real system has no way to refuse. */
  public interface Action {
    void run() throws Exception;
  }

  public static Step certain(String text, Kind kind, Action action) {
    return new Step(
        text,
        kind,
        () -> {
          action.run();
          return true;
        });
  }

  String verb() {
    return text.split(" ")[0];
  }
}
