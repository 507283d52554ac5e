package faultscope.pulsar;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Calls that Pulsar has made to its own methods, each kept back until a step lets it go on. */
public enum HeldCalls {
  READ_REQUESTS("readMoreEntries"),
  TIMERS("checkForNewEntries"),
  NOTIFICATIONS("notifyEntriesAvailable"),
  LEDGER_READS("asyncReadEntries");

  private record Call(Method method, Object target, Object[] arguments) {}

  private static final ThreadLocal<Boolean> RELEASING = ThreadLocal.withInitial(() -> false);

  final String method;
  private final Queue<Call> calls = new ConcurrentLinkedQueue<>();

  HeldCalls(String method) {
    this.method = method;
  }

  /** Called on entry to each of the methods. True if the call has been kept for later. */
  public static boolean hold(Method method, Object target, Object[] arguments) {
    if (RELEASING.get()) {
      RELEASING.set(false);
      return false;
    }
    return Arrays.stream(values())
        .filter(held -> held.method.equals(method.getName()))
        .findFirst()
        .orElseThrow()
        .calls
        .add(new Call(method, target, arguments));
  }

  int count() {
    return calls.size();
  }

  boolean any() {
    return !calls.isEmpty();
  }

  void clear() {
    calls.clear();
  }

  /** Makes the oldest call, on this thread. */
  void releaseOldest() throws ReflectiveOperationException {
    Call call = calls.remove();
    call.method.setAccessible(true);
    RELEASING.set(true);
    call.method.invoke(call.target, call.arguments);
  }

  /** Makes every call that is held now. Those that they cause are held in turn. */
  void releaseAll() throws ReflectiveOperationException {
    for (int left = count(); left > 0; left--) {
      releaseOldest();
    }
  }
}
