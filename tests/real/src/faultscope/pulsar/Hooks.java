package faultscope.pulsar;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import faultscope.replay.Instrument;
import java.lang.reflect.Method;
import net.bytebuddy.asm.Advice;

/** Every change that is made to Pulsar's own classes. Each delays or watches; none decides. */
final class Hooks {
  private static final String LEDGER = "org.apache.bookkeeper.mledger.impl.";

  private Hooks() {}

  static void install() {
    Instrument.type(
        "org.apache.pulsar.broker.service.persistent.PersistentDispatcherSingleActiveConsumer",
        Advice.to(Hold.class).on(named(HeldCalls.READ_REQUESTS.method)));
    Instrument.type(
        LEDGER + "ManagedCursorImpl",
        Advice.to(Hold.class).on(named(HeldCalls.TIMERS.method)),
        Advice.to(Hold.class).on(named(HeldCalls.NOTIFICATIONS.method)),
        Advice.to(PauseAtLook.class).on(named("hasMoreEntries").and(takesArguments(0))),
        Advice.to(NoteRewind.class).on(named("rewind")));
    Instrument.type(
        LEDGER + "ManagedLedgerImpl",
        Advice.to(Hold.class).on(named(HeldCalls.LEDGER_READS.method)),
        Advice.to(PauseAtEnqueue.class).on(named("addWaitingCursor")));
    Instrument.type(
        LEDGER + "OpReadEntry",
        Advice.to(NoteCreate.class).on(named("create")),
        Advice.to(NoteRecycle.class).on(named("recycle")));
  }

  static final class Hold {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(
        @Advice.Origin Method method,
        @Advice.This Object target,
        @Advice.AllArguments Object[] arguments) {
      return HeldCalls.hold(method, target, arguments);
    }
  }

  static final class PauseAtLook {
    @Advice.OnMethodEnter
    static void enter() throws InterruptedException {
      Check.beforeLook();
    }

    @Advice.OnMethodExit
    static void exit(@Advice.Return boolean more) throws InterruptedException {
      Check.afterLook(more);
    }
  }

  static final class PauseAtEnqueue {
    @Advice.OnMethodEnter
    static void enter() throws InterruptedException {
      Check.beforeEnqueue();
    }
  }

  static final class NoteRewind {
    @Advice.OnMethodExit
    static void exit() {
      Sightings.rewound();
    }
  }

  static final class NoteCreate {
    @Advice.OnMethodExit
    static void exit(@Advice.Return Object op) {
      Sightings.created(op);
    }
  }

  static final class NoteRecycle {
    @Advice.OnMethodExit
    static void exit() {
      Sightings.recycled();
    }
  }
}
