package faultscope.replay;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;

/** Waits for the real system. No result rests on a time-out: one ends the whole replay. */
public final class Wait {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final long POLL_MILLIS = 10;

  private Wait() {}

  public static void until(String what, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      if (Instant.now().isAfter(deadline)) {
        throw new TimeoutException("gave up waiting until " + what);
      }
      Thread.sleep(POLL_MILLIS);
    }
  }
}
