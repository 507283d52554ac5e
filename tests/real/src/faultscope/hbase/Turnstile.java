package faultscope.hbase;

import faultscope.replay.Wait;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.fs.Path;

/** Lets one of HBase's WAL readers put one question to its checker at a time. */
public final class Turnstile {
  private static final Map<String, Turnstile> BY_WAL = new ConcurrentHashMap<>();
  private static final ThreadLocal<Turnstile> OWN = ThreadLocal.withInitial(Turnstile::new);

  private final Semaphore turns = new Semaphore(0);
  private volatile boolean refused;

  private Turnstile() {}

  /** Called by a reader, with the {@code WALEntryBatch} that it is about to fill. */
  public static void arrive(Object batch) throws Exception {
    Path wal = (Path) MethodUtils.invokeMethod(batch, true, "getLastWalPath");
    BY_WAL.put(wal.getName(), OWN.get());
    OWN.get().turns.acquire();
  }

  /** Called by a reader whose checker has said no. */
  public static void refuse() throws InterruptedException {
    OWN.get().refused = true;
    OWN.get().turns.acquire();
  }

  /** Gives a WAL's reader a turn. False if the checker refuses; true once the entry has shipped. */
  static boolean admit(String wal, Callable<Boolean> shipped) throws Exception {
    Wait.until(
        "a reader is at the head of " + wal,
        () -> BY_WAL.containsKey(wal) && BY_WAL.get(wal).turns.hasQueuedThreads());
    Turnstile turnstile = BY_WAL.get(wal);
    turnstile.refused = false;
    turnstile.turns.release();
    Wait.until("the head of " + wal + " is judged", () -> turnstile.refused || shipped.call());
    return !turnstile.refused;
  }
}
