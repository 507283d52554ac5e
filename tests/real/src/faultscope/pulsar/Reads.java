package faultscope.pulsar;

import faultscope.replay.Wait;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.bookkeeper.mledger.Position;
import org.apache.bookkeeper.mledger.impl.ManagedCursorImpl;
import org.apache.commons.lang3.reflect.FieldUtils;

/**
 * Starts the dispatcher's reads, runs their checks, and tells the lives of an op's object apart.
 */
final class Reads {
  /** One use of an {@code OpReadEntry}, from its creation to its recycling. */
  private record Life(String object, int id, Position createdAt) {}

  private record OpFacts(String object, int id, long readPosition) {}

  private record CheckFacts(String object, int id, String next) {}

  private final ManagedCursorImpl cursor;
  private final boolean copyPosition;

  /** Pulsar keeps a pool of ops for each thread, so one thread starts all of a run's reads. */
  private final ExecutorService reader =
      Executors.newSingleThreadExecutor(new DefaultThreadFactory("reader"));

  private final Map<Object, String> objectNames = new IdentityHashMap<>();
  private final Queue<Life> timers = new ArrayDeque<>();
  private Life newest;
  private Life checked;
  private Check check;
  private int staleClaims;

  Reads(ManagedCursorImpl cursor, boolean copyPosition) {
    this.cursor = cursor;
    this.copyPosition = copyPosition;
  }

  /** Lets the dispatcher's calls to {@code readMoreEntries} go on. False if they start no read. */
  boolean start() throws Exception {
    releaseRequests();
    if (Sightings.op().isEmpty()) {
      return false;
    }
    Object op = Sightings.op().get();
    int id = newest == null ? 1 : newest.id + 1;
    newest = new Life(objectNames.computeIfAbsent(op, unnamed -> "op" + id), id, positionOf(op));
    if (cursor.hasPendingReadRequest()) {
      timers.add(newest);
      Wait.until("the timer is due", () -> HeldCalls.TIMERS.count() == timers.size());
    }
    return true;
  }

  void releaseRequests() throws Exception {
    reader
        .submit(
            () -> {
              HeldCalls.READ_REQUESTS.releaseAll();
              return null;
            })
        .get();
  }

  /** The next step of the check that is under way. */
  Optional<String> checkStep() {
    return Optional.ofNullable(check).map(Check::next);
  }

  void beginCheck() throws Exception {
    checked = timers.remove();
    check = Check.begin();
  }

  void advanceCheck() throws Exception {
    boolean wasParked = cursor.hasPendingReadRequest();
    check.advance();
    boolean claimed = wasParked && !cursor.hasPendingReadRequest();
    if (claimed && checked.id != newest.id) {
      staleClaims++;
    }
    if (claimed && copyPosition) {
      FieldUtils.writeField(Sightings.op().orElseThrow(), "readPosition", checked.createdAt, true);
    }
  }

  void addFacts(Map<String, Object> facts) throws IllegalAccessException {
    Object op = Sightings.op().orElse(null);
    facts.put(
        "/op",
        op == null ? null : new OpFacts(newest.object, newest.id, positionOf(op).getEntryId()));
    facts.put(
        "/check",
        checkStep().map(next -> new CheckFacts(checked.object, checked.id, next)).orElse(null));
    facts.put("/timers/pending", HeldCalls.TIMERS.count());
    facts.put("/staleClaims", staleClaims);
  }

  private static Position positionOf(Object op) throws IllegalAccessException {
    return (Position) FieldUtils.readField(op, "readPosition", true);
  }

  void finish() {
    reader.shutdown();
  }
}
