package faultscope.pulsar;

import faultscope.replay.Wait;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

/** The oldest timer's {@code checkForNewEntries}, run on a thread that pauses between its lines. */
public final class Check extends Thread {
  private final FutureTask<Void> call =
      new FutureTask<>(
          () -> {
            HeldCalls.TIMERS.releaseOldest();
            return null;
          });
  private final Semaphore turns = new Semaphore(0);
  private volatile String next;
  private int looks;

  private Check() {}

  /** Fires the timer, and runs its check as far as the first pause. */
  static Check begin() throws Exception {
    Check check = new Check();
    check.start();
    check.awaitPause();
    return check;
  }

  @Override
  public void run() {
    call.run();
  }

  public static void beforeEnqueue() throws InterruptedException {
    if (currentThread() instanceof Check check) {
      check.pauseBefore("enqueue");
    }
  }

  public static void beforeLook() throws InterruptedException {
    if (currentThread() instanceof Check check && ++check.looks == 2) {
      check.pauseBefore("recheck");
    }
  }

  public static void afterLook(boolean more) throws InterruptedException {
    if (currentThread() instanceof Check check && check.looks == 2 && more) {
      check.pauseBefore("claim");
    }
  }

  private void pauseBefore(String step) throws InterruptedException {
    next = step;
    turns.acquire();
  }

  /** The step before which the check is paused, or null once it has ended. */
  String next() {
    return next;
  }

  void advance() throws Exception {
    next = null;
    turns.release();
    awaitPause();
  }

  private void awaitPause() throws Exception {
    Wait.until("the check pauses or ends", () -> next != null || call.isDone());
    if (call.isDone()) {
      call.get();
    }
  }
}
