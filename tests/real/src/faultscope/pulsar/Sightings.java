package faultscope.pulsar;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** What happens inside Pulsar that its statistics do not show. */
public final class Sightings {
  private static final AtomicInteger REWINDS = new AtomicInteger();
  private static volatile Object op;

  private Sightings() {}

  public static void created(Object opReadEntry) {
    op = opReadEntry;
  }

  public static void recycled() {
    op = null;
  }

  public static void rewound() {
    REWINDS.incrementAndGet();
  }

  /** The {@code OpReadEntry} that is in use, whose class is not public. */
  static Optional<Object> op() {
    return Optional.ofNullable(op);
  }

  static int rewinds() {
    return REWINDS.get();
  }
}
