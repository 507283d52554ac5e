package faultscope.replay;

/** Runs a replay, then ends the process, and with it the servers inside. */
public final class Program {
  private Program() {}

  public static void run(Step.Action replay) {
    int status = 0;
    try {
      replay.run();
    } catch (Throwable failure) {
      failure.printStackTrace(System.out);
      status = 1;
    }
    // An orderly shutdown would wait for threads that are held on purpose.
    Runtime.getRuntime().halt(status);
  }
}
