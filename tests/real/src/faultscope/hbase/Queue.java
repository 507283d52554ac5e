package faultscope.hbase;

import faultscope.replay.Wait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.replication.ReplicationException;
import org.apache.hadoop.hbase.replication.ReplicationQueueStorage;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.wal.WALEdit;
import org.apache.hadoop.hbase.wal.WALFactory;
import org.apache.hadoop.hbase.wal.WALKey;
import org.apache.hadoop.hbase.wal.WALTailingReader;

/** One incarnation's WAL, read from the disk, and its replication queue, read from ZooKeeper. */
final class Queue {
  /** A WAL entry, and the offset at which it ends. */
  record Entry(String encodedRegion, long id, String type, long end) {}

  /** Where ZooKeeper lists the WAL. It is listed nowhere once a dead server's has all shipped. */
  private record Listing(ServerName server, String queueId) {}

  private final Cluster cluster;
  private final ReplicationQueueStorage storage;
  private final FileSystem disk;
  private final Server writer;
  private Path wal;

  Queue(Cluster cluster, Server writer) throws IOException {
    this.cluster = cluster;
    this.storage = cluster.queueStorage();
    this.disk = cluster.master.getWALFileSystem();
    this.writer = writer;
    this.wal = writer.wal();
  }

  boolean live() {
    return !writer.isStopped();
  }

  /** Waits until the master has split the dead writer's WAL, and follows it to the archive. */
  void awaitArchive() throws Exception {
    Path archive = new Path(cluster.master.getWALRootDir(), HConstants.HREGION_OLDLOGDIR_NAME);
    wal = new Path(archive, wal.getName());
    Wait.until(wal.getName() + " is archived", () -> disk.exists(wal));
  }

  List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (WALTailingReader reader = WALFactory.createTailingReader(disk, wal, cluster.conf, -1)) {
      for (var read = reader.next(-1); read.getEntry() != null; read = reader.next(-1)) {
        WALKey key = read.getEntry().getKey();
        String region = Bytes.toString(key.getEncodedRegionName());
        String type = type(read.getEntry().getEdit());
        entries.add(new Entry(region, key.getSequenceId(), type, read.getEntryEndPos()));
      }
    }
    return entries;
  }

  private static String type(WALEdit edit) throws IOException {
    Cell cell = edit.getCells().get(0);
    if (!WALEdit.isMetaEditFamily(cell)) {
      return "put";
    }
    var flush = WALEdit.getFlushDescriptor(cell);
    Enum<?> event =
        flush != null ? flush.getAction() : WALEdit.getRegionEventDescriptor(cell).getEventType();
    return event.name().replace("REGION_", "").replace('_', '-').toLowerCase();
  }

  /** How many entries have been passed. */
  int position() throws Exception {
    long offset = offset();
    return (int) entries().stream().filter(entry -> entry.end() <= offset).count();
  }

  Optional<Entry> head() throws Exception {
    long offset = offset();
    return entries().stream().filter(entry -> entry.end() > offset).findFirst();
  }

  /** The running server under which ZooKeeper lists the queue. */
  Optional<String> owner() throws ReplicationException {
    return listing()
        .flatMap(
            listing ->
                cluster.servers.keySet().stream()
                    .filter(
                        name -> cluster.servers.get(name).getServerName().equals(listing.server))
                    .findFirst());
  }

  /** Does on a server what the master's request to claim the queue does. */
  void claim(Server server) throws Exception {
    Listing listing = listing().orElseThrow();
    server
        .getReplicationSourceService()
        .getPeerProcedureHandler()
        .claimReplicationQueue(listing.server, listing.queueId);
  }

  /** Lets the reader try its head. False if HBase's checker refuses. */
  boolean ship() throws Exception {
    List<Entry> entries = entries();
    Entry head = head().orElseThrow();
    Listing listing = listing().orElseThrow();
    boolean endsQueue = !live() && head.equals(entries.get(entries.size() - 1));
    return Turnstile.admit(
        wal.getName(),
        () ->
            endsQueue
                ? !storage.getAllQueues(listing.server).contains(listing.queueId)
                : offset(listing) >= head.end());
  }

  private long offset() throws ReplicationException {
    Optional<Listing> listing = listing();
    return listing.isPresent() ? offset(listing.get()) : Long.MAX_VALUE;
  }

  private long offset(Listing listing) throws ReplicationException {
    return storage.getWALPosition(listing.server, listing.queueId, wal.getName());
  }

  private Optional<Listing> listing() throws ReplicationException {
    for (ServerName server : storage.getListOfReplicators()) {
      for (String queueId : storage.getAllQueues(server)) {
        if (storage.getWALsInQueue(server, queueId).contains(wal.getName())) {
          return Optional.of(new Listing(server, queueId));
        }
      }
    }
    return Optional.empty();
  }
}
