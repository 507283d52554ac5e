package faultscope.hbase;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.replication.BaseReplicationEndpoint;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.wal.WALKey;

/** The far end of replication, which notes what reaches it. */
public final class Peer extends BaseReplicationEndpoint {
  static final String ID = "1";

  private static final UUID CLUSTER = UUID.randomUUID();
  private static final List<WALKey> RECEIVED = new CopyOnWriteArrayList<>();

  static List<Long> received(RegionInfo region) {
    return RECEIVED.stream()
        .filter(key -> Bytes.equals(key.getEncodedRegionName(), region.getEncodedNameAsBytes()))
        .map(WALKey::getSequenceId)
        .toList();
  }

  @Override
  public boolean replicate(ReplicateContext context) {
    context.getEntries().forEach(entry -> RECEIVED.add(entry.getKey()));
    return true;
  }

  @Override
  public UUID getPeerUUID() {
    return CLUSTER;
  }

  @Override
  public void start() {
    startAsync();
  }

  @Override
  public void stop() {
    stopAsync();
  }

  @Override
  protected void doStart() {
    notifyStarted();
  }

  @Override
  protected void doStop() {
    notifyStopped();
  }
}
