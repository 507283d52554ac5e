package faultscope.hbase;

import static net.bytebuddy.matcher.ElementMatchers.isPrivate;
import static net.bytebuddy.matcher.ElementMatchers.named;

import faultscope.replay.Instrument;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.MemberSubstitution;

/** Every change that is made to HBase's own classes. */
final class Hooks {
  private static final String REPLICATION = "org.apache.hadoop.hbase.replication.regionserver.";

  private Hooks() {}

  static void install() throws NoSuchMethodException {
    Instrument.type(
        REPLICATION + "SerialReplicationSourceWALReader",
        Advice.to(AwaitTurn.class).on(named("readWALEntries")));
    Instrument.type(
        REPLICATION + "ReplicationSourceWALReader",
        Advice.to(EndBatch.class).on(named("addEntryToBatch")));
    var check = named("canPush").and(isPrivate());
    Instrument.type(
        REPLICATION + "SerialReplicationChecker",
        Advice.to(ReportRefusal.class).on(check),
        MemberSubstitution.relaxed()
            .method(named("binarySearch"))
            .replaceWith(Fixes.class.getMethod("findBarrier", long[].class, long.class))
            .on(check));
    Instrument.type(
        "org.apache.hadoop.hbase.master.replication.ClaimReplicationQueuesProcedure",
        Advice.to(LeaveUnclaimed.class).on(named("execute")));
  }

  /** A reader with an entry before it waits for a {@code ship} step. */
  static final class AwaitTurn {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(1) Object batch) throws Exception {
      Turnstile.arrive(batch);
    }
  }

  /** A batch is full at one entry, even a marker, which HBase's own limit does not count. */
  static final class EndBatch {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) boolean full) {
      full = true;
    }
  }

  /** A reader that is refused asks again at the next {@code ship} step, and no sooner. */
  static final class ReportRefusal {
    @Advice.OnMethodExit
    static void exit(@Advice.Return boolean passed) throws InterruptedException {
      if (!passed) {
        Turnstile.refuse();
      }
    }
  }

  /** The master would hand a dead server's queues out at random. A {@code claim} step does it. */
  static final class LeaveUnclaimed {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean skip() {
      return true;
    }
  }
}
